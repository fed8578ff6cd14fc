package dev.assay.model;

import static dev.assay.model.Arriving.string;
import static dev.assay.model.Arriving.tokens;
import static java.util.Objects.requireNonNullElse;

import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Usage;
import dev.assay.projection.Message;
import dev.assay.verify.Sha256;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Anthropic's Messages, by {@code anthropic/types} and {@code _client.py} in its Python SDK 2.25.
 */
final class AnthropicMessages implements Protocol {
  private static final String VERSION = "2026-10-21";
  private static final int USUAL_LONGEST_REPLY = 32_000;

  @Override
  public String path(String model) {
    return "messages";
  }

  /**
   * The SDK sends the key as a bearer token. Servers that copy the older API look in {@code
   * x-api-key}.
   */
  @Override
  public Map<String, String> headers(String key) {
    return key.isEmpty()
        ? Map.of("anthropic-version", VERSION)
        : Map.of("anthropic-version", VERSION, "Authorization", "Bearer " + key, "x-api-key", key);
  }

  /** This version of the API has no sampling parameters. */
  @Override
  public Sampling accepted(Sampling wanted, Facts facts) {
    return Sampling.NONE;
  }

  @Override
  public ObjectNode opening(Opening opening) {
    ObjectNode request =
        Jsons.object()
            .put("model", opening.model())
            .put("stream", true)
            .put(
                "max_tokens",
                Math.min(
                    USUAL_LONGEST_REPLY,
                    requireNonNullElse(opening.facts().longestReply(), USUAL_LONGEST_REPLY)));
    ObjectNode instructions = text(opening.instructions());
    request.putArray("system").add(instructions);
    if (!opening.tools().isEmpty()) {
      // One mark moves along with the conversation. The other keeps its opening through a
      // compaction.
      request.putObject("cache_control").put("type", "ephemeral");
      instructions.putObject("cache_control").put("type", "ephemeral");
    }
    if (opening.facts().doesReason()) {
      request.putObject("thinking").put("type", "adaptive");
      if (opening.tools().isEmpty()) {
        request.putObject("output_config").put("effort", "low");
      }
    }
    for (ToolSpec tool : opening.tools()) {
      request
          .withArrayProperty("tools")
          .addObject()
          .put("name", tool.name())
          .put("description", tool.description())
          .set("input_schema", tool.parameters());
    }
    request.putArray("messages");
    return request;
  }

  private static ObjectNode text(String text) {
    return Jsons.object().put("type", "text").put("text", text);
  }

  private static JsonNode message(String role, Stream<? extends JsonNode> blocks) {
    ObjectNode message = Jsons.object().put("role", role);
    blocks.forEach(message.putArray("content")::add);
    return message;
  }

  private static String id(Call call) {
    return call.id().matches("[\\w-]+")
        ? call.id()
        : "call_" + Sha256.of(call.id()).substring(0, 24);
  }

  @Override
  public JsonNode user(Message.User user) {
    return message(
        "user",
        Stream.concat(
            user.images().stream()
                .map(image ->
                    Jsons.object()
                        .put("type", "image")
                        .set(
                            "source",
                            Jsons.object()
                                .put("type", "base64")
                                .put("media_type", image.mediaType())
                                .put("data", Replies.data(image)))),
            Stream.of(text(user.text()))));
  }

  @Override
  public List<JsonNode> assistant(ModelReplied reply, boolean isOwn) {
    return List.of(
        message(
            "assistant",
            Replies.parts(
                reply,
                isOwn,
                block -> string(block, "type").equals("tool_use"),
                AnthropicMessages::text,
                (call, _) ->
                    Jsons.object()
                        .put("type", "tool_use")
                        .put("id", id(call))
                        .put("name", Replies.tool(call))
                        .set("input", Replies.arguments(call)))
                .stream()));
  }

  @Override
  public List<JsonNode> results(SequencedMap<Call, String> results) {
    return List.of(
        message(
            "user",
            results.entrySet().stream()
                .map(result ->
                    Jsons.object()
                        .put("type", "tool_result")
                        .put("tool_use_id", id(result.getKey()))
                        .put("content", result.getValue()))));
  }

  @Override
  public Assembly assembly(Arriving reply) {
    return new Blocks(reply);
  }

  @Override
  public String cataloguePath() {
    return "models?limit=1000";
  }

  @Override
  public Stream<Offer> offers(JsonNode catalogue) {
    return catalogue
        .path("data")
        .valueStream()
        .map(model -> {
          JsonNode adaptive = model.at("/capabilities/thinking/types/adaptive/supported");
          return new Offer(
              string(model, "id"),
              new Facts(
                  Offer.count(model, "/max_input_tokens"),
                  Offer.count(model, "/max_tokens"),
                  null,
                  adaptive.isBoolean() ? adaptive.booleanValue() : null,
                  null));
        });
  }

  private static final class Blocks implements Assembly {
    private final Arriving reply;
    private final Map<Integer, Pieces> blocks = new TreeMap<>();
    private final Map<Integer, Arriving.Draft> calls = new HashMap<>();
    private final ObjectNode usage = Jsons.object();

    Blocks(Arriving reply) {
      this.reply = reply;
      reply.keep(this::signed);
    }

    private List<ObjectNode> signed() {
      List<ObjectNode> whole =
          blocks.values().stream()
              .map(Pieces::whole)
              .filter(block ->
                  switch (string(block, "type")) {
                    case "thinking" -> !string(block, "signature").isEmpty();
                    case "text" -> !string(block, "text").isBlank();
                    case "redacted_thinking", "tool_use" -> true;
                    default -> false;
                  })
              .toList();
      return whole.stream().anyMatch(block -> string(block, "type").endsWith("thinking"))
          ? whole
          : List.of();
    }

    @Override
    public void accept(JsonNode event) {
      int index = event.path("index").asInt(0);
      switch (string(event, "type")) {
        case "message_start" -> count(event.at("/message/usage"));
        case "content_block_start" -> start(index, event.path("content_block"));
        case "content_block_delta" -> extend(index, event.path("delta"));
        case "message_delta" -> {
          count(event.path("usage"));
          stop(string(event.path("delta"), "stop_reason"));
        }
        case "message_stop" -> reply.close();
        default -> {}
      }
    }

    private void start(int index, JsonNode block) {
      if (block instanceof ObjectNode given) {
        blocks.put(
            index,
            new Pieces(given.deepCopy().retain("type", "text", "thinking", "signature", "data")));
        reply.say(string(block, "text"));
        reply.grow(
            string(block, "data").length() + (blocks.size() > 1 ? given.toString().length() : 0));
        if (string(block, "type").equals("tool_use")) {
          calls.put(index, reply.call().named(string(block, "id"), string(block, "name")));
        }
      }
    }

    private void extend(int index, JsonNode delta) {
      reply.say(string(delta, "text"));
      reply.grow(string(delta, "thinking").length() + string(delta, "signature").length());
      Optional.ofNullable(calls.get(index))
          .ifPresent(call -> call.append(string(delta, "partial_json")));
      Optional.ofNullable(blocks.get(index))
          .ifPresent(block ->
              Stream.of("text", "thinking", "signature")
                  .forEach(field -> block.append(field, string(delta, field))));
    }

    /** Each count is the total so far, and the input leaves out what the cache had a part in. */
    private void count(JsonNode counted) {
      counted
          .propertyStream()
          .filter(field -> field.getValue().isNumber())
          .forEach(field -> usage.set(field.getKey(), field.getValue()));
      Long fresh = tokens(usage.path("input_tokens"));
      Long output = tokens(usage.path("output_tokens"));
      Long read = tokens(usage.path("cache_read_input_tokens"));
      Long written = tokens(usage.path("cache_creation_input_tokens"));
      if (fresh != null && output != null) {
        reply.count(
            new Usage(
                fresh + requireNonNullElse(read, 0L) + requireNonNullElse(written, 0L),
                output,
                read,
                written,
                null));
      }
    }

    private void stop(String reason) {
      if (!reason.isEmpty()) {
        reply.end(
            switch (reason) {
              case "max_tokens", "model_context_window_exceeded", "pause_turn" ->
                  Arriving.Ending.CUT;
              case "refusal" -> Arriving.Ending.FILTERED;
              case "schema_enforcement_failed" -> Arriving.Ending.BROKEN;
              default -> Arriving.Ending.WHOLE;
            },
            reason);
      }
    }
  }
}
