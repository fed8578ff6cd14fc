package dev.assay.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.assay.ledger.Jsons;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A model server on loopback that gives its turns in order. */
public final class ModelServer implements AutoCloseable {
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Function<JsonNode, Turn> script;
  private volatile Optional<Turn> aside = Optional.empty();
  private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  private final List<HttpExchange> exchanges = new CopyOnWriteArrayList<>();
  private final AtomicInteger listings = new AtomicInteger();
  private volatile Turn catalogue =
      Turn.stream("{\"data\":[{\"id\":\"text-embed\"},{\"id\":\"chat-2\"},{\"id\":\"coder-1\"}]}");

  public ModelServer(List<Turn> turns) throws IOException {
    this(0, turns);
  }

  public ModelServer(int port, List<Turn> turns) throws IOException {
    this(port, inOrder(new ConcurrentLinkedQueue<>(turns)));
  }

  /** Answers each request by what it holds. */
  public ModelServer(Function<JsonNode, Turn> script) throws IOException {
    this(0, script);
  }

  private static Function<JsonNode, Turn> inOrder(Queue<Turn> turns) {
    return _ -> requireNonNullElse(turns.poll(), Turn.say("Blocked: the script has ended."));
  }

  /** Gives this for each request that offers no tools, and keeps the script for the others. */
  public void answerAsidesWith(Turn turn) {
    aside = Optional.of(turn);
  }

  private ModelServer(int port, Function<JsonNode, Turn> script) throws IOException {
    this.script = script;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.createContext(
        "/",
        exchange -> {
          if (exchange.getRequestMethod().equals("GET")) {
            listings.incrementAndGet();
            send(
                exchange,
                exchange.getRequestURI().getPath().equals("/v1/models")
                    ? catalogue
                    : Turn.http(404, ""));
          } else {
            complete(exchange);
          }
        });
    server.setExecutor(threads);
    server.start();
  }

  private void complete(HttpExchange exchange) throws IOException {
    JsonNode request = Jsons.MAPPER.readTree(exchange.getRequestBody());
    requests.add(request);
    exchanges.add(exchange);
    send(exchange, aside.filter(_ -> !request.has("tools")).orElseGet(() -> script.apply(request)));
  }

  private static void send(HttpExchange exchange, Turn turn) throws IOException {
    try (exchange) {
      turn.before().run();
      byte[] body = turn.body().getBytes(UTF_8);
      turn.headers().forEach(exchange.getResponseHeaders()::add);
      exchange.getResponseHeaders().add("Connection", "close");
      exchange.sendResponseHeaders(turn.status(), body.length);
      exchange.getResponseBody().write(body);
    }
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  public List<String> flags() {
    return List.of("--model", "local:scripted", "--local-endpoint", url());
  }

  public List<JsonNode> requests() {
    return List.copyOf(requests);
  }

  public List<String> authorizations() {
    return headers("Authorization");
  }

  /** One header of each request; "null" where it was absent. */
  public List<String> headers(String name) {
    return exchanges.stream()
        .map(exchange -> String.valueOf(exchange.getRequestHeaders().getFirst(name)))
        .toList();
  }

  /** The protocol and target of each request. */
  public List<String> targets() {
    return exchanges.stream()
        .map(exchange -> exchange.getProtocol() + " " + exchange.getRequestURI())
        .toList();
  }

  public void list(String json) {
    list(Turn.stream(json));
  }

  public void list(Turn answer) {
    catalogue = answer;
  }

  /** How often the catalogue was asked for. */
  public int listings() {
    return listings.get();
  }

  /** Keeps the calling turn from answering until the server closes. */
  public static void fallSilent() {
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}
