package dev.assay.tool.research;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import okhttp3.HttpUrl;

/** A service on the loopback interface. It gives a path's replies in turn, and repeats the last. */
final class Site implements AutoCloseable {
  record Reply(int status, Map<String, String> headers, String body, Runnable before) {}

  record Asked(String method, HttpUrl url, String authorization, String accept, String body) {}

  final List<Asked> asked = new CopyOnWriteArrayList<>();
  private final Map<String, Deque<Reply>> replies = new ConcurrentHashMap<>();
  private final HttpServer server;

  Site() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  static Reply ok(String body, String... headers) {
    return reply(200, body, headers);
  }

  /** Each header is {@code Name: value}. */
  static Reply reply(int status, String body, String... headers) {
    return new Reply(
        status,
        Arrays.stream(headers)
            .map(header -> header.split(": ", 2))
            .collect(toMap(parts -> parts[0], parts -> parts[1])),
        body,
        () -> {});
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  void on(String path, Reply... inTurn) {
    replies.put(path, new ConcurrentLinkedDeque<>(List.of(inTurn)));
  }

  /** What each request gave for a parameter. */
  List<String> sent(String parameter) {
    return asked.stream()
        .map(each -> requireNonNullElse(each.url().queryParameter(parameter), ""))
        .toList();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      asked.add(
          new Asked(
              exchange.getRequestMethod(),
              HttpUrl.get(url() + exchange.getRequestURI()),
              requireNonNullElse(exchange.getRequestHeaders().getFirst("Authorization"), ""),
              requireNonNullElse(exchange.getRequestHeaders().getFirst("Accept"), ""),
              new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
      Deque<Reply> left = replies.get(exchange.getRequestURI().getPath());
      Reply reply =
          left == null
              ? reply(404, "{\"message\":\"Not Found\"}")
              : left.size() > 1 ? left.remove() : left.getFirst();
      reply.before().run();
      reply.headers().forEach(exchange.getResponseHeaders()::add);
      exchange.sendResponseHeaders(reply.status(), 0);
      exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
