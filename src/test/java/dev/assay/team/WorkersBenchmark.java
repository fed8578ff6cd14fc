package dev.assay.team;

import static java.util.stream.Collectors.joining;

import dev.assay.exec.Programs;
import dev.assay.exec.Trash;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.testing.Cast;
import dev.assay.testing.Desk;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times 1 and 16 workers of the packaged program against a model that takes a second for each step.
 * The arguments are the program, and the steps of each worker.
 */
public final class WorkersBenchmark extends TeamDesk {
  private WorkersBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    for (int workers : List.of(1, 16, 1, 16, 1, 16)) {
      Path folder = Files.createTempDirectory("workers");
      WorkersBenchmark benchmark = new WorkersBenchmark();
      benchmark.desk = new Desk(folder);
      benchmark.addProject();
      benchmark.measure(args[0], workers, Integer.parseInt(args[1]));
      Trash.delete(folder);
    }
  }

  private void measure(String program, int workers, int steps)
      throws IOException, InterruptedException {
    Cast cast = new Cast();
    Runnable think = () -> LockSupport.parkNanos(1_000_000_000L);
    for (int worker = 0; worker < workers; worker++) {
      Stream<Turn> reading =
          IntStream.range(2, steps).mapToObj(step -> Turn.bash("cat test/run.sh; echo " + step));
      cast.on(
          "Add times" + worker + ".",
          Stream.concat(reading, Stream.of(adding("times" + worker, worker + 3), Turn.done()))
              .map(turn -> turn.after(think))
              .toArray(Turn[]::new));
    }
    desk.put(
        "../tasks.txt",
        IntStream.range(0, workers)
            .mapToObj(worker -> "Add times" + worker + ".")
            .collect(joining("\n")));
    try (ModelServer server = new ModelServer(cast)) {
      Path out = desk.workspace().resolveSibling("out");
      Process process =
          new Programs(desk.environment())
              .builder(
                  Stream.concat(
                          Stream.of(
                              program,
                              "parallel",
                              "--tasks",
                              "../tasks.txt",
                              "--concurrency",
                              "16",
                              "--perm",
                              "yolo",
                              "--json"),
                          server.flags().stream())
                      .toList())
              .directory(desk.workspace().toFile())
              .redirectOutput(out.toFile())
              .start();
      long peak = 0;
      while (!process.waitFor(Duration.ofMillis(500))) {
        peak =
            Math.max(
                peak,
                Stream.concat(Stream.of(process.toHandle()), process.descendants())
                    .mapToLong(WorkersBenchmark::kilobytes)
                    .sum());
      }
      List<Entry> entries =
          new Ran(process.exitValue(), Files.readString(out), "", List.of()).entries();
      Instant began = entries.getFirst().time();
      Instant worked =
          entries.stream()
              .filter(entry ->
                  entry.event() instanceof WorkerEnded worker && !worker.name().contains(" "))
              .toList()
              .getLast()
              .time();
      System.out.printf(
          Locale.ROOT,
          "%d workers: own work %d ms, all landed %d ms, %d MB, exit %d%n",
          workers,
          Duration.between(began, worked).toMillis(),
          Duration.between(began, entries.getLast().time()).toMillis(),
          peak / 1024,
          process.exitValue());
    }
  }

  /** Its proportional set size, which counts shared pages once over all processes. */
  private static long kilobytes(ProcessHandle process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/smaps_rollup")).stream()
          .filter(line -> line.startsWith("Pss:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException _) {
      return 0;
    }
  }
}
