package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import dev.assay.exec.Programs;
import dev.assay.exec.Trash;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Times the map and the search tools of the packaged program on a repository, and ripgrep beside
 * them. The arguments are the program, the repository, and pairs of a tool and its pattern.
 */
public final class LargeRepositoryBenchmark {
  private static final int RUNS = 7;

  private final String program;
  private final Path repository;
  private final Path home = Files.createTempDirectory("large");

  private LargeRepositoryBenchmark(String program, Path repository) throws IOException {
    this.program = program;
    this.repository = repository;
  }

  public static void main(String[] args) throws IOException {
    LargeRepositoryBenchmark benchmark = new LargeRepositoryBenchmark(args[0], Path.of(args[1]));
    benchmark.map();
    for (int at = 2; at + 1 < args.length; at += 2) {
      benchmark.search(args[at], args[at + 1]);
    }
    Trash.delete(benchmark.home);
  }

  private void map() throws IOException {
    Ran cold =
        run(
            "--repo-map",
            request ->
                request.toString().contains("source files, these seem")
                    ? Turn.done()
                    : Turn.bash("sleep 0.2; echo " + request.path("messages").size()));
    System.out.println(
        "cold map: "
            + millisTo(cold, ContextGiven.class)
            + " ms; first reply after "
            + millisTo(cold, ModelReplied.class));
    for (String flag : List.of("--repo-map", "--no-repo-map")) {
      List<Long> times = new ArrayList<>();
      for (int run = 0; run < RUNS; run++) {
        times.add(millisTo(run(flag, _ -> Turn.done()), ModelReplied.class));
      }
      System.out.println("first reply with " + flag + ", warm: " + median(times) + " ms");
    }
  }

  private void search(String tool, String pattern) throws IOException {
    Queue<Turn> turns = new ArrayDeque<>(List.of(Turn.bash("true")));
    List<Long> bare = new ArrayList<>();
    for (int run = 0; run < RUNS; run++) {
      // A brake stops a model that repeats itself.
      turns.addAll(
          List.of(
              Turn.call(tool, Map.of("pattern", pattern, "path", "./".repeat(run + 1))),
              Turn.bash("echo " + run)));
      long started = System.nanoTime();
      Programs.run(
          new ProcessBuilder(
                  tool.equals("grep")
                      ? List.of("rg", "-n", pattern, ".")
                      : List.of("rg", "--files", "-g", pattern))
              .directory(repository.toFile()),
          new byte[0],
          Duration.ofMinutes(1));
      bare.add((System.nanoTime() - started) / 1_000_000);
    }
    List<Long> own =
        run("--no-repo-map", _ -> requireNonNullElse(turns.poll(), Turn.done()))
            .events(ToolFinished.class)
            .stream()
            .filter(done -> done.tool().equals(tool))
            .map(ToolFinished::millis)
            .toList();
    System.out.println(
        tool
            + " "
            + pattern
            + ": "
            + median(own)
            + " ms, at first "
            + own.getFirst()
            + "; ripgrep "
            + median(bare));
  }

  private Ran run(String flag, Function<JsonNode, Turn> script) throws IOException {
    try (ModelServer server = new ModelServer(script)) {
      ProcessBuilder builder =
          new ProcessBuilder(
                  Stream.concat(
                          Stream.of(
                              program,
                              "--json",
                              "--perm",
                              "yolo",
                              flag,
                              "Mend the parsing of cache headers"),
                          server.flags().stream())
                      .toList())
              .directory(repository.toFile());
      builder.environment().put("ASSAY_HOME", home.toString());
      Programs.Printed printed = Programs.run(builder, new byte[0], Duration.ofMinutes(10));
      return new Ran(printed.exitCode(), printed.text(), printed.errors(), server.requests());
    }
  }

  private static long millisTo(Ran ran, Class<? extends Event> type) {
    List<Entry> entries = ran.entries();
    return Duration.between(
            entries.getFirst().time(),
            entries.stream()
                .filter(entry -> type.isInstance(entry.event()))
                .findFirst()
                .orElseThrow()
                .time())
        .toMillis();
  }

  private static long median(List<Long> times) {
    return times.stream().sorted().toList().get(times.size() / 2);
  }
}
