package dev.assay.model;

import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Origin;
import dev.assay.projection.Message;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;
import okio.Buffer;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds one model's request bodies, serialising each message once however often it is sent. */
final class RequestBodies {
  private final Protocol protocol;
  private final String model;
  private final Buffer body = new Buffer();
  private List<Message> sent = List.of();
  private Protocol.@Nullable Opening opened;
  private boolean hasItems;

  /** {@code model} is its whole name, by which its own replies are known. */
  RequestBodies(Protocol protocol, String model) {
    this.protocol = protocol;
    this.model = model;
  }

  ByteString body(Protocol.Opening opening, List<Message> messages) {
    // A record's first comparison is slow to link, and the first request need not wait for it.
    if (opened == null
        || !opening.equals(opened)
        || messages.size() < sent.size()
        || !messages.subList(0, sent.size()).equals(sent)) {
      ObjectNode start = protocol.opening(opening);
      byte[] bytes = Jsons.bytes(start);
      opened = opening;
      sent = List.of();
      hasItems = bytes[bytes.length - "[]}".length()] != '[';
      body.clear();
      body.write(bytes, 0, bytes.length - "]}".length());
    }
    for (int at = sent.size(); at < messages.size(); at++) {
      for (JsonNode item : items(messages, at)) {
        if (hasItems) {
          body.writeByte(',');
        }
        hasItems = true;
        body.write(Jsons.bytes(item));
      }
    }
    sent = messages;
    // The copy shares its bytes.
    return body.copy().writeUtf8("]}").snapshot();
  }

  /**
   * A reply is written with the results that follow it, which are all there by the time it is sent.
   */
  private List<JsonNode> items(List<Message> messages, int at) {
    return switch (messages.get(at)) {
      case Message.Instructions _, Message.Result _ -> List.of();
      case Message.User user -> List.of(protocol.user(user));
      case Message.Assistant(ModelReplied reply) -> {
        Map<String, String> texts = new HashMap<>();
        for (int next = at + 1;
            next < messages.size() && messages.get(next) instanceof Message.Result result;
            next++) {
          texts.put(result.call(), result.text());
        }
        SequencedMap<Call, String> results = new LinkedHashMap<>();
        reply.calls().forEach(call -> results.put(call, texts.getOrDefault(call.id(), "")));
        Origin origin = reply.origin();
        yield Stream.concat(
                protocol.assistant(reply, origin != null && origin.model().equals(model)).stream(),
                results.isEmpty() ? Stream.empty() : protocol.results(results).stream())
            .toList();
      }
    };
  }
}
