package dev.assay.ui.acp;

import dev.assay.exec.BoundedLines;
import dev.assay.ledger.Jsons;
import dev.assay.ui.JsonLines;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** JSON-RPC 2.0, one message a line. Any thread may send. */
final class Wire {
  static final int NOT_JSON = -32700;
  static final int BAD_REQUEST = -32600;
  static final int NO_SUCH_METHOD = -32601;
  static final int BAD_PARAMETERS = -32602;
  static final int FAILED = -32603;
  private static final int LONGEST_MESSAGE = 16 << 20;

  private final InputStream in;
  private final JsonLines out;
  private final AtomicLong ids = new AtomicLong();
  private final Map<Long, Consumer<JsonNode>> awaited = new ConcurrentHashMap<>();

  Wire(InputStream in, PrintStream out) {
    this.in = in;
    this.out = new JsonLines(out);
  }

  /** Hands over each request and notification until the input ends. */
  void listen(Consumer<JsonNode> handler) throws IOException {
    BoundedLines.read(
        in,
        LONGEST_MESSAGE,
        (line, isCut) -> take(line.replaceFirst("^\uFEFF", ""), isCut, handler));
  }

  private void take(String text, boolean isCut, Consumer<JsonNode> handler) {
    if (isCut) {
      fail(NullNode.instance, BAD_REQUEST, "A message may be 16 MiB at most");
    } else if (!text.isBlank()) {
      Jsons.parse(text)
          .ifPresentOrElse(
              message -> route(message, handler),
              () -> fail(NullNode.instance, NOT_JSON, "That line is no JSON"));
    }
  }

  private void route(JsonNode message, Consumer<JsonNode> handler) {
    if (message.path("method").isString()) {
      handler.accept(message);
    } else if (message.has("result") || message.has("error")) {
      Optional.ofNullable(awaited.remove(message.path("id").asLong(0)))
          .ifPresent(taker -> taker.accept(message.path("result")));
    } else {
      fail(
          message.has("id") ? message.path("id") : NullNode.instance,
          BAD_REQUEST,
          "A message needs a method or a result");
    }
  }

  void answer(JsonNode id, JsonNode result) {
    reply(id, "result", result);
  }

  void fail(JsonNode id, int code, String why) {
    reply(id, "error", Jsons.object().put("code", code).put("message", why));
  }

  /** A notification has no id, and gets no reply. */
  private void reply(JsonNode id, String field, JsonNode value) {
    if (!id.isMissingNode()) {
      send(envelope().set("id", id).set(field, value));
    }
  }

  void tell(String method, JsonNode parameters) {
    send(envelope().put("method", method).set("params", parameters));
  }

  /** {@code taker} is given the result, which is missing if the editor sent an error. */
  void ask(String method, JsonNode parameters, Consumer<JsonNode> taker) {
    long id = ids.incrementAndGet();
    awaited.put(id, taker);
    send(envelope().put("id", id).put("method", method).set("params", parameters));
  }

  private static ObjectNode envelope() {
    return Jsons.object().put("jsonrpc", "2.0");
  }

  private synchronized void send(JsonNode message) {
    out.print(message);
  }
}
