package dev.assay.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.Reasoning;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Message;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Builds request bodies, serialising each message once however often it is sent. */
final class ChatRequest {
  private final String model;
  private final Optional<Double> temperature;
  private final ByteArrayOutputStream body = new ByteArrayOutputStream();
  private List<Message> sent = List.of();

  ChatRequest(String model, Optional<Double> temperature) {
    this.model = model;
    this.temperature = temperature;
  }

  String model() {
    return model;
  }

  byte[] body(List<Message> messages, List<ToolSpec> tools) {
    if (sent.isEmpty()
        || messages.size() < sent.size()
        || !messages.subList(0, sent.size()).equals(sent)) {
      sent = List.of();
      body.reset();
      byte[] opening = Jsons.bytes(opening(tools));
      body.write(opening, 0, opening.length - "]}".length());
    }
    for (int written = sent.size(); written < messages.size(); written++) {
      if (written > 0) {
        body.write(',');
      }
      body.writeBytes(Jsons.bytes(wire(messages.get(written))));
    }
    sent = messages;
    byte[] whole = Arrays.copyOf(body.toByteArray(), body.size() + 2);
    whole[whole.length - 2] = ']';
    whole[whole.length - 1] = '}';
    return whole;
  }

  private ObjectNode opening(List<ToolSpec> tools) {
    ObjectNode request = Jsons.object().put("model", model).put("stream", true);
    request.putObject("stream_options").put("include_usage", true);
    temperature.ifPresent(value -> request.put("temperature", value));
    for (ToolSpec tool : tools) {
      request
          .withArrayProperty("tools")
          .addObject()
          .put("type", "function")
          .putObject("function")
          .put("name", tool.name())
          .put("description", tool.description())
          .set("parameters", tool.parameters());
    }
    request.putArray("messages");
    return request;
  }

  private static ObjectNode wire(Message message) {
    ObjectNode wire = Jsons.object();
    return switch (message) {
      case Message.Instructions(String text) -> wire.put("role", "system").put("content", text);
      case Message.User user -> user(wire.put("role", "user"), user);
      case Message.Result(String call, String text) ->
          wire.put("role", "tool").put("tool_call_id", call).put("content", text);
      case Message.Assistant(ModelReplied reply) -> assistant(wire.put("role", "assistant"), reply);
    };
  }

  private static ObjectNode user(ObjectNode wire, Message.User user) {
    if (user.images().isEmpty()) {
      return wire.put("content", user.text());
    }
    ArrayNode parts = wire.putArray("content");
    parts.addObject().put("type", "text").put("text", user.text());
    user.images()
        .forEach(
            image ->
                parts
                    .addObject()
                    .put("type", "image_url")
                    .putObject("image_url")
                    .put(
                        "url",
                        "data:"
                            + image.mediaType()
                            + ";base64,"
                            + image.data().replace('-', '+').replace('_', '/')));
    return wire;
  }

  private static ObjectNode assistant(ObjectNode wire, ModelReplied reply) {
    // Some providers refuse a message that has neither text nor calls.
    wire.put(
        "content", reply.text().isEmpty() && reply.calls().isEmpty() ? "(no reply)" : reply.text());
    Reasoning reasoning = reply.reasoning();
    if (reasoning != null && !reply.calls().isEmpty()) {
      wire.put(reasoning.field(), reasoning.text());
    }
    for (Call call : reply.calls()) {
      ObjectNode wireCall =
          wire.withArrayProperty("tool_calls")
              .addObject()
              .put("id", call.id())
              .put("type", "function");
      // Servers parse earlier arguments too, so one bad call would fail every later request.
      boolean valid = Jsons.parse(call.arguments()).filter(JsonNode::isObject).isPresent();
      wireCall
          .putObject("function")
          .put("name", call.tool())
          .put("arguments", valid ? call.arguments() : "{}");
      Optional.ofNullable(call.extra())
          .flatMap(Jsons::parse)
          .ifPresent(extra -> wireCall.set("extra_content", extra));
    }
    return wire;
  }
}
