package dev.assay.speed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A model on loopback that notes how long it is kept waiting, and does as little as it can. */
final class TimedModel implements AutoCloseable {
  /** Writes the stream of one reply. Steps count from 0. */
  interface Script {
    void write(int step, OutputStream out) throws IOException;
  }

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final List<Double> waits = new CopyOnWriteArrayList<>();
  private volatile long answered = System.nanoTime();

  TimedModel(Script script) throws IOException {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            double wait = sinceLastReply();
            exchange.sendResponseHeaders(200, 0);
            waits.add(wait);
            script.write(waits.size() - 1, exchange.getResponseBody());
          }
          answered = System.nanoTime();
        });
    server.start();
  }

  static TimedModel saying(IntFunction<Turn> turns) throws IOException {
    return new TimedModel((step, out) -> out.write(turns.apply(step).body().getBytes(UTF_8)));
  }

  /** The command line for it, with nothing ever compacted. Its clock starts now. */
  String[] command(String... more) {
    answered = System.nanoTime();
    return Stream.concat(
            Stream.of(
                "assay",
                "--model",
                "local:scripted",
                "--local-endpoint",
                "http://127.0.0.1:" + server.getAddress().getPort(),
                "--perm",
                "yolo",
                "--slices",
                "100",
                "--compaction-trigger-tokens",
                "100000000",
                "--context-window-tokens",
                "100000000"),
            Stream.of(more))
        .toArray(String[]::new);
  }

  /** In milliseconds: up to the first request, and then from each reply to the next. */
  List<Double> waits() {
    return waits;
  }

  double sinceLastReply() {
    return (System.nanoTime() - answered) / 1e6;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
