package dev.assay.model;

import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.Reasoning;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Message;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Chat Completions, by {@code ChatCompletionChunk} and {@code CompletionUsage} in OpenAI's Python
 * SDK. Cost, prices and {@code reasoning_details} follow the components of OpenRouter's Python SDK.
 */
final class ChatCompletions implements Protocol {
  @Override
  public String path(String model) {
    return "chat/completions";
  }

  @Override
  public Sampling accepted(Sampling wanted, Facts facts) {
    return wanted;
  }

  @Override
  public ObjectNode opening(Opening opening) {
    ObjectNode request = Jsons.object().put("model", opening.model()).put("stream", true);
    request.putObject("stream_options").put("include_usage", true);
    opening.sampling().putIn(request, "top_p");
    request.setAll(opening.vendor().additions(opening.tools().isEmpty()));
    for (ToolSpec tool : opening.tools()) {
      request
          .withArrayProperty("tools")
          .addObject()
          .put("type", "function")
          .putObject("function")
          .put("name", tool.name())
          .put("description", tool.description())
          .set("parameters", tool.parameters());
    }
    request
        .putArray("messages")
        .addObject()
        .put("role", "system")
        .put("content", opening.instructions());
    return request;
  }

  @Override
  public JsonNode user(Message.User user) {
    ObjectNode message = Jsons.object().put("role", "user");
    if (user.images().isEmpty()) {
      return message.put("content", user.text());
    }
    ArrayNode parts = message.putArray("content");
    parts.addObject().put("type", "text").put("text", user.text());
    user.images()
        .forEach(image ->
            parts
                .addObject()
                .put("type", "image_url")
                .putObject("image_url")
                .put("url", Replies.url(image)));
    return message;
  }

  @Override
  public List<JsonNode> assistant(ModelReplied reply, boolean isOwn) {
    ObjectNode message =
        Jsons.object().put("role", "assistant").put("content", Replies.text(reply));
    Reasoning reasoning = reply.reasoning();
    if (isOwn && reasoning != null && !reply.calls().isEmpty()) {
      message.put(reasoning.field(), reasoning.text());
    }
    Replies.signed(reply, isOwn)
        .forEach(detail -> message.withArrayProperty("reasoning_details").add(detail));
    for (Call call : reply.calls()) {
      ObjectNode item =
          message
              .withArrayProperty("tool_calls")
              .addObject()
              .put("id", call.id())
              .put("type", "function");
      item.putObject("function")
          .put("name", Replies.tool(call))
          .put("arguments", Replies.argumentText(call));
      Optional.ofNullable(call.extra())
          .filter(_ -> isOwn)
          .flatMap(Jsons::parse)
          .ifPresent(extra -> item.set("extra_content", extra));
    }
    return List.of(message);
  }

  @Override
  public List<JsonNode> results(SequencedMap<Call, String> results) {
    return results.entrySet().stream()
        .<JsonNode>map(result ->
            Jsons.object()
                .put("role", "tool")
                .put("tool_call_id", result.getKey().id())
                .put("content", result.getValue()))
        .toList();
  }

  @Override
  public Assembly assembly(Arriving reply) {
    return new ChatStream(reply);
  }

  /** Servers name the window in their own ways: OpenRouter, vLLM and llama.cpp, in that order. */
  @Override
  public Stream<Offer> offers(JsonNode catalogue) {
    return catalogue
        .path("data")
        .valueStream()
        .filter(model ->
            !model.has("supported_parameters")
                || model.path("supported_parameters").toString().contains("\"tools\""))
        .map(model ->
            new Offer(
                model.path("id").asString(""),
                new Facts(
                    Offer.count(
                        model,
                        "/context_length",
                        "/max_model_len",
                        "/meta/n_ctx",
                        "/context_window"),
                    null,
                    price(model.path("pricing")),
                    null,
                    null)));
  }

  /** Dollars a token, as text. A router that cannot say gives a negative number. */
  private static @Nullable Price price(JsonNode pricing) {
    double input = pricing.path("prompt").asDouble(-1);
    double output = pricing.path("completion").asDouble(-1);
    return input >= 0 && output >= 0
        ? new Price(
            input * 1e6,
            output * 1e6,
            pricing.path("input_cache_read").asDouble(input) * 1e6,
            pricing.path("input_cache_write").asDouble(input) * 1e6,
            Integer.MAX_VALUE)
        : null;
  }
}
