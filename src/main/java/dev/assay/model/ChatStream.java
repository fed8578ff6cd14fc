package dev.assay.model;

import static dev.assay.model.Arriving.string;
import static dev.assay.model.Arriving.tokens;

import dev.assay.ledger.Jsons;
import dev.assay.ledger.Usage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts a reply together from Chat Completions chunks, however a server numbers its calls. */
final class ChatStream implements Protocol.Assembly {
  private final Arriving reply;
  private final Map<Integer, Arriving.Draft> latest = new HashMap<>();
  private final List<Pieces> details = new ArrayList<>();

  ChatStream(Arriving reply) {
    this.reply = reply;
    reply.keep(() -> details.stream().map(Pieces::whole).toList());
  }

  @Override
  public void accept(JsonNode chunk) {
    usage(chunk.path("usage"));
    JsonNode choice = chunk.path("choices").path(0);
    // A server that ignores "stream" sends the whole message at once.
    JsonNode delta = choice.has("delta") ? choice.path("delta") : choice.path("message");
    reply.say(string(delta, "content") + string(delta, "refusal"));
    Stream.of("reasoning_content", "reasoning")
        .filter(field -> !string(delta, field).isEmpty())
        .findFirst()
        .ifPresent(field -> reply.think(field, string(delta, field)));
    delta.path("reasoning_details").forEach(this::detail);
    delta.path("tool_calls").forEach(this::call);
    String finish = string(choice, "finish_reason");
    if (!finish.isEmpty()) {
      reply.end(
          switch (finish) {
            case "length" -> Arriving.Ending.CUT;
            case "content_filter", "sensitive" -> Arriving.Ending.FILTERED;
            case "error", "network_error", "insufficient_system_resource" -> Arriving.Ending.BROKEN;
            default -> Arriving.Ending.WHOLE;
          },
          finish);
    }
  }

  private void usage(JsonNode counted) {
    Long input = tokens(counted.path("prompt_tokens"));
    Long output = tokens(counted.path("completion_tokens"));
    if (input != null && output != null && input > 0) {
      JsonNode cache = counted.path("prompt_tokens_details");
      // With the person's own key behind a router, the cost that it names is only its fee.
      boolean isPriced =
          counted.path("cost").isNumber()
              && counted.path("cost").asDouble(0) >= 0
              && !counted.path("is_byok").asBoolean(false);
      reply.count(
          new Usage(
              input,
              output,
              tokens(
                  cache.has("cached_tokens")
                      ? cache.path("cached_tokens")
                      : counted.path("prompt_cache_hit_tokens")),
              tokens(cache.path("cache_write_tokens")),
              isPriced ? Math.round(Math.min(1e6, counted.path("cost").asDouble(0)) * 1e9) : null));
    }
  }

  /**
   * Text comes in pieces that belong to one block, with its signature last. An encrypted block
   * comes whole.
   */
  private void detail(JsonNode piece) {
    if (piece instanceof ObjectNode given) {
      reply.grow(given.toString().length());
      JsonNode last = details.isEmpty() ? Jsons.object() : details.getLast().start();
      if (details.isEmpty()
          || given.has("data")
          || !last.path("type").equals(given.path("type"))
          || !last.path("index").equals(given.path("index"))) {
        details.add(new Pieces(given));
        return;
      }
      Stream.of("text", "summary", "signature")
          .forEach(field -> details.getLast().append(field, string(given, field)));
    }
  }

  private void call(JsonNode delta) {
    JsonNode function = delta.path("function");
    JsonNode given = function.path("arguments");
    String arguments = given.isObject() ? given.toString() : string(function, "arguments");
    String id = string(delta, "id");
    String tool = string(function, "name");
    int index = delta.path("index").asInt(0);
    Arriving.Draft draft = latest.get(index);
    if (draft == null || startsAnother(draft, id, tool, arguments)) {
      draft = reply.call();
      latest.put(index, draft);
    }
    draft.named(id, tool).append(arguments);
    if (delta.hasNonNull("extra_content")) {
      draft.attach(delta.path("extra_content"));
    }
  }

  /** A new id starts a new call, and so does a name once the call before it is complete. */
  private static boolean startsAnother(
      Arriving.Draft draft, String id, String tool, String arguments) {
    return !tool.isEmpty()
        && !draft.tool().isEmpty()
        && (!tool.equals(draft.tool())
            || (!id.isEmpty() && !id.equals(draft.id()))
            || ((id.isEmpty() || !arguments.isEmpty()) && draft.isWhole()));
  }
}
