package dev.assay.speed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Trash;
import dev.assay.projection.Conversation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A home and a workspace to time programs in. The word {@code assay} is the packaged one. */
final class Rig implements AutoCloseable {
  static final String PROGRAM =
      Path.of(System.getProperty("assay.program", "target/assay/bin/assay"))
          .toAbsolutePath()
          .toString();

  final Path folder = Files.createTempDirectory(Path.of("/var/tmp"), "speed");
  final Path workspace = Files.createDirectory(folder.resolve("workspace"));

  /** One run. Memory is the peak that was resident. */
  record Timing(double millis, long megabytes) {
    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%.1f ms", millis)
          + (megabytes > 20 ? ", " + megabytes + " MB" : "");
    }
  }

  Rig() throws IOException {}

  ProcessBuilder builder(String... words) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.of(words).map(word -> word.equals("assay") ? PROGRAM : word).toList());
    builder.environment().put("ASSAY_HOME", folder.resolve("home").toString());
    builder.environment().put("TERM", "xterm-256color");
    return builder.directory(workspace.toFile());
  }

  /** What it prints is in {@link #printed}. Only a verdict's exit code is let through. */
  Timing time(String... words) throws IOException, InterruptedException {
    ProcessBuilder builder =
        builder(words).redirectErrorStream(true).redirectOutput(folder.resolve("printed").toFile());
    long began = System.nanoTime();
    Process process = builder.start();
    long peak = 0;
    while (!process.waitFor(Duration.ofMillis(25))) {
      peak = Math.max(peak, megabytes(process.pid(), "VmHWM"));
    }
    Timing timing = new Timing((System.nanoTime() - began) / 1e6, peak);
    assertThat(process.exitValue()).as(() -> Conversation.clip(printed(), 2000)).isIn(0, 3);
    return timing;
  }

  String printed() {
    return org.assertj.core.api.Assertions.contentOf(folder.resolve("printed").toFile());
  }

  /** After one run that does not count. */
  Timing median(int runs, String... words) throws IOException, InterruptedException {
    List<Timing> all = new ArrayList<>();
    for (int run = 0; run <= runs; run++) {
      all.add(time(words));
    }
    return all.stream()
        .skip(1)
        .sorted(Comparator.comparingDouble(Timing::millis))
        .toList()
        .get(runs / 2);
  }

  void commit() throws IOException, InterruptedException {
    time(
        "sh",
        "-c",
        "git init -q && git add -A && git -c gc.auto=0 -c user.name=test -c"
            + " user.email=test@example.com commit -qm state");
  }

  static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  /** Zero once the process has ended. */
  static long megabytes(long process, String field) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process + "/status")).stream()
          .filter(line -> line.startsWith(field))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
          .sum();
    } catch (IOException _) {
      return 0;
    }
  }

  @Override
  public void close() throws IOException {
    Trash.delete(folder);
  }
}
