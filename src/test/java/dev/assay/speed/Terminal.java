package dev.assay.speed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Shell;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A program on a terminal of 120 by 40, which util-linux's {@code script} provides. */
final class Terminal implements AutoCloseable {
  // Assay draws none of these by itself.
  private static final String LETTERS = "бгджзилпфцчшщыэюяѣѳѵђ";

  private final long began = System.nanoTime();
  private final StringBuilder shown = new StringBuilder();
  private final Process process;

  Terminal(Rig rig, String... words) throws IOException {
    String line = rig.builder(words).command().stream().map(Shell::quote).collect(joining(" "));
    ProcessBuilder builder =
        rig.builder("script", "-qfc", "stty rows 40 cols 120; exec " + line, "/dev/null");
    builder.environment().putAll(Map.of("SHELL", "/bin/sh", "LC_ALL", "C.UTF-8"));
    process = builder.start();
    Thread.ofPlatform().daemon().start(this::read);
  }

  private void read() {
    char[] buffer = new char[1 << 16];
    try (Reader in = process.inputReader(UTF_8)) {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        synchronized (this) {
          shown.append(buffer, 0, count);
          notifyAll();
        }
      }
    } catch (IOException _) {
      // It was closed.
    }
  }

  /** Returns the milliseconds since the start. */
  synchronized double await(String text) throws InterruptedException {
    for (int from = 0; shown.indexOf(text, from) < 0; wait(1000)) {
      assertThat(process.isAlive() && System.nanoTime() - began < 300e9)
          .as("%s never showed", text)
          .isTrue();
      from = Math.max(0, shown.length() - text.length());
    }
    return (System.nanoTime() - began) / 1e6;
  }

  /** How many characters came since this was last asked. */
  synchronized int drain() {
    int count = shown.length();
    shown.setLength(0);
    return count;
  }

  void type(String text) throws IOException {
    process.getOutputStream().write(text.getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** The median from a key to its letter. */
  double keyMillis() throws IOException, InterruptedException {
    List<Double> times = new ArrayList<>();
    for (String letter : LETTERS.split("", 0)) {
      Thread.sleep(150);
      drain();
      double pressed = await("");
      type(letter);
      times.add(await(letter) - pressed);
    }
    type("\u0015");
    return Rig.median(times);
  }

  ProcessHandle program() {
    return process.children().findFirst().orElseThrow();
  }

  /** The percentage of one core that it uses over so many seconds. */
  double load(int seconds) throws InterruptedException {
    Duration before = program().info().totalCpuDuration().orElseThrow();
    Thread.sleep(Duration.ofSeconds(seconds));
    return program().info().totalCpuDuration().orElseThrow().minus(before).toMillis()
        / 10.0
        / seconds;
  }

  @Override
  public void close() {
    program().destroy();
    process.onExit().join();
  }
}
