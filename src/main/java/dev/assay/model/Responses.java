package dev.assay.model;

import static dev.assay.model.Arriving.string;
import static dev.assay.model.Arriving.tokens;

import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Usage;
import dev.assay.projection.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * OpenAI's Responses, by {@code openai/types/responses} in its Python SDK 3.77. Nothing is stored
 * at the provider, so reasoning travels encrypted with each request.
 */
final class Responses implements Protocol {
  @Override
  public String path(String model) {
    return "responses";
  }

  @Override
  public Sampling accepted(Sampling wanted, Facts facts) {
    return facts.doesReason() ? Sampling.NONE : wanted.withoutSeed();
  }

  @Override
  public ObjectNode opening(Opening opening) {
    ObjectNode request =
        Jsons.object()
            .put("model", opening.model())
            .put("stream", true)
            .put("store", false)
            .put("prompt_cache_key", opening.cacheKey())
            .put("instructions", opening.instructions());
    opening.sampling().putIn(request, "top_p");
    if (opening.facts().doesReason()) {
      request.putArray("include").add("reasoning.encrypted_content");
      if (opening.tools().isEmpty()) {
        request.putObject("reasoning").put("effort", "low");
      }
    }
    for (ToolSpec tool : opening.tools()) {
      // Strict schemas may have no optional arguments.
      request
          .withArrayProperty("tools")
          .addObject()
          .put("type", "function")
          .put("name", tool.name())
          .put("description", tool.description())
          .put("strict", false)
          .set("parameters", tool.parameters());
    }
    request.putArray("input");
    return request;
  }

  @Override
  public JsonNode user(Message.User user) {
    ObjectNode message = message("user");
    ArrayNode parts = message.putArray("content");
    parts.addObject().put("type", "input_text").put("text", user.text());
    user.images()
        .forEach(image ->
            parts
                .addObject()
                .put("type", "input_image")
                .put("detail", "auto")
                .put("image_url", Replies.url(image)));
    return message;
  }

  private static ObjectNode message(String role) {
    return Jsons.object().put("type", "message").put("role", role);
  }

  @Override
  public List<JsonNode> assistant(ModelReplied reply, boolean isOwn) {
    return Replies.parts(
        reply,
        isOwn,
        item -> string(item, "type").equals("function_call"),
        text -> message("assistant").put("content", text),
        (call, item) ->
            item.asObject()
                .deepCopy()
                .put("type", "function_call")
                .put("call_id", call.id())
                .put("name", Replies.tool(call))
                .put("arguments", Replies.argumentText(call)));
  }

  @Override
  public List<JsonNode> results(SequencedMap<Call, String> results) {
    return results.entrySet().stream()
        .<JsonNode>map(result ->
            Jsons.object()
                .put("type", "function_call_output")
                .put("call_id", result.getKey().id())
                .put("output", result.getValue()))
        .toList();
  }

  @Override
  public Assembly assembly(Arriving reply) {
    return new Items(reply);
  }

  /** The API lists {@code data}, and the Codex service {@code models}. */
  @Override
  public Stream<Offer> offers(JsonNode catalogue) {
    return Stream.concat(
        new ChatCompletions().offers(catalogue),
        catalogue
            .path("models")
            .valueStream()
            .filter(model -> string(model, "visibility").equals("list"))
            .map(model ->
                new Offer(
                    string(model, "slug"),
                    new Facts(Offer.count(model, "/context_window"), null, null, true, null))));
  }

  /** Each item comes whole once it is done, so deltas serve only to show text and life. */
  private static final class Items implements Assembly {
    private final Arriving reply;
    private final List<JsonNode> kept = new ArrayList<>();
    private boolean hasStreamedText;
    private boolean hasItems;

    Items(Arriving reply) {
      this.reply = reply;
      reply.keep(() ->
          kept.stream().anyMatch(item -> item.has("encrypted_content") || item.hasNonNull("phase"))
              ? kept
              : List.of());
    }

    @Override
    public void accept(JsonNode event) throws ModelException {
      switch (string(event, "type")) {
        case "response.output_text.delta", "response.refusal.delta" -> {
          hasStreamedText = true;
          reply.say(string(event, "delta"));
        }
        case "response.output_item.done" -> item(event.path("item"));
        case "response.completed", "response.incomplete" -> finish(event.path("response"));
        case "response.failed" -> throw Failures.inStream(event.path("response").path("error"));
        // An empty reasoning item opens long before anything follows it, so that is no beginning.
        default -> reply.grow(string(event, "delta").length());
      }
    }

    private void item(JsonNode item) {
      hasItems = true;
      reply.grow(item.toString().length());
      switch (string(item, "type")) {
        case "function_call" -> {
          reply
              .call()
              .named(string(item, "call_id"), string(item, "name"))
              .append(string(item, "arguments"));
          kept.add(item.asObject().deepCopy().retain("type", "id"));
        }
        case "message" -> {
          if (!hasStreamedText) {
            item.path("content")
                .forEach(part -> reply.say(string(part, "text") + string(part, "refusal")));
          }
          hasStreamedText = false;
          kept.add(item);
        }
        case "reasoning" -> {
          if (!string(item, "encrypted_content").isEmpty()) {
            kept.add(
                item.asObject().deepCopy().retain("type", "id", "summary", "encrypted_content"));
          }
        }
        default -> {}
      }
    }

    private void finish(JsonNode response) {
      if (!hasItems) {
        response.path("output").forEach(this::item);
      }
      JsonNode usage = response.path("usage");
      Long input = tokens(usage.path("input_tokens"));
      Long output = tokens(usage.path("output_tokens"));
      if (input != null && output != null) {
        JsonNode cache = usage.path("input_tokens_details");
        reply.count(
            new Usage(
                input,
                output,
                tokens(cache.path("cached_tokens")),
                tokens(cache.path("cache_write_tokens")),
                null));
      }
      String reason = string(response.path("incomplete_details"), "reason");
      reply.end(
          reason.equals("content_filter")
              ? Arriving.Ending.FILTERED
              : reason.isEmpty() && !string(response, "status").equals("incomplete")
                  ? Arriving.Ending.WHOLE
                  : Arriving.Ending.CUT,
          reason);
      reply.close();
    }
  }
}
