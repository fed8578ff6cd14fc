package dev.assay.cli;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.say;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.assay.exec.Trash;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * Has the packaged program take 5,000 steps, each a command that prints 2 KB, and prints what a
 * step costs as the run grows. Its one argument is the program.
 */
public final class LongRunBenchmark {
  private static final int STEPS = 5000;
  private static final int STRETCH = 1000;

  private final List<Long> waits = new ArrayList<>();
  private long answered;
  private int step;
  private volatile long process;

  private LongRunBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    LongRunBenchmark benchmark = new LongRunBenchmark();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", benchmark::answer);
    server.start();
    Path folder = Files.createTempDirectory("long-run");
    ProcessBuilder builder =
        new ProcessBuilder(
                args[0],
                "--model",
                "local:scripted",
                "--local-endpoint",
                "http://127.0.0.1:" + server.getAddress().getPort(),
                "--perm",
                "yolo",
                "--slices",
                "100",
                "Count")
            .directory(Files.createDirectory(folder.resolve("workspace")).toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("ASSAY_HOME", folder.resolve("home").toString());
    Process program = builder.start();
    benchmark.process = program.pid();
    int exit = program.waitFor();
    System.out.printf(
        Locale.ROOT,
        "exit %d, %d ms after the last reply%n",
        exit,
        (System.nanoTime() - benchmark.answered) / 1_000_000);
    server.stop(0);
    Trash.delete(folder);
  }

  private synchronized void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      boolean isStep =
          new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1).contains("\"tools\":");
      if (isStep && step++ > 0) {
        waits.add(System.nanoTime() - answered);
      }
      if (waits.size() == STRETCH) {
        report();
      }
      byte[] body =
          (isStep && step <= STEPS
                  ? bash("echo " + step + "; seq 1000 1400")
                  : say("The numbers were printed, one step after another."))
              .body()
              .getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
    answered = System.nanoTime();
  }

  private void report() throws IOException {
    Collections.sort(waits);
    System.out.printf(
        Locale.ROOT,
        "up to step %d: median %.1f ms, %s%n",
        step - 1,
        waits.get(STRETCH / 2) / 1e6,
        Files.readAllLines(Path.of("/proc/" + process + "/status")).stream()
            .filter(line -> line.startsWith("VmRSS"))
            .collect(joining()));
    waits.clear();
  }
}
