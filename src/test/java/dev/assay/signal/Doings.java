package dev.assay.signal;

import dev.assay.context.Demands;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.CheckFinished;
import dev.assay.ledger.Event.FileDigest;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PlanItem;
import dev.assay.ledger.Event.PlanWritten;
import dev.assay.ledger.Event.PreflightTaken;
import dev.assay.ledger.Event.ProfileChosen;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.PlanState;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.Scrubber;
import dev.assay.ledger.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the records of a run, a step at a time. Each step returns a longer run. */
record Doings(String task, List<Event> events) {
  private static final Gate SUITE =
      new Gate("tests", "python3 -m pytest -q", "pytest", "", "", true, true, "python", false, 60);

  /** A run that is no benchmark's. */
  static Doings ordinary(String task) {
    return new Doings(task, List.of(new BaseSealed("base", "base", List.of(SUITE), List.of())));
  }

  static Doings of(String profile, String task, String... ciChecks) {
    List<String> requirements = Demands.in(task).stream().map(Demands.Demand::text).toList();
    return ordinary(task)
        .then(
            new ProfileChosen(profile),
            new PreflightTaken(
                requirements,
                List.of(ciChecks),
                List.of("data/answers.json"),
                2,
                Demands.needResearch(task)));
  }

  Doings then(Event... more) {
    return new Doings(task, Stream.concat(events.stream(), Stream.of(more)).toList());
  }

  Doings times(int count, BiFunction<Doings, Integer, Doings> step) {
    Doings longer = this;
    for (int at = 0; at < count; at++) {
      longer = step.apply(longer, at);
    }
    return longer;
  }

  Doings call(
      String tool,
      String subject,
      boolean ok,
      @Nullable Integer exit,
      String output,
      @Nullable String diff,
      long millis) {
    String id = "call" + events.size();
    List<FileDigest> files =
        tool.equals("read_file") ? List.of(new FileDigest(subject, "")) : List.of();
    return then(
        new ToolCalled(id, tool, subject, subject),
        new ToolFinished(id, tool, subject, ok, exit, output, files, diff, millis));
  }

  Doings tool(String tool, String subject, boolean ok, String output) {
    return call(tool, subject, ok, null, output, null, 1);
  }

  Doings denied(String subject, String reason) {
    return then(
        new ToolCalled("denied", "read_file", subject, subject),
        new ToolDenied("denied", "read_file", subject, reason));
  }

  Doings bash(String command, int exit, String output) {
    return call("bash", command, exit == 0, exit, output, null, 1);
  }

  Doings bash(String command) {
    return bash(command, 0, "");
  }

  Doings timedOut(String command) {
    return call(
        "bash",
        command,
        false,
        null,
        "\n[ended after 120 s; raise timeout_sec or use background]",
        null,
        120_000);
  }

  Doings passes() {
    return bash("pytest", 0, "2 passed in 0.1s");
  }

  Doings fails() {
    return bash(
        "pytest",
        1,
        "FAILED tests/test_sum.py::test_two - sum.py:2\n1 failed in 0." + events.size() + "s");
  }

  Doings read(String path) {
    return tool("read_file", path, true, "text of " + path);
  }

  Doings edit(String path) {
    return call(
        "edit_file",
        path,
        true,
        null,
        "Changed " + path,
        "--- a/" + path + "\n+++ b/" + path + "\n@@ -1 +1 @@\n-a\n+b\n",
        1);
  }

  Doings make(String path) {
    return call(
        "write_file",
        path,
        true,
        null,
        "Made " + path,
        "--- a/" + path + "\n+++ b/" + path + "\n@@ -0,0 +1 @@\n+b\n",
        1);
  }

  Doings say(String text) {
    return then(new ModelReplied(text, List.of()));
  }

  Doings plan(PlanState... states) {
    return then(
        new PlanWritten(Stream.of(states).map(state -> new PlanItem("a step", state)).toList()));
  }

  Doings checked(String check, Finding... findings) {
    return then(new CheckFinished(check, "tree", List.of(findings)));
  }

  Doings spends(long tokens) {
    return then(
        new ModelReplied(
            "", null, List.of(), new Usage(tokens, 0, null, null, null), false, null, null));
  }

  /** Writes them to a real ledger in a new folder below {@code parent}. */
  Records records(Path parent) throws IOException {
    try (Ledger ledger =
        new Ledger(
            Files.createTempDirectory(parent, "run"),
            new Scrubber(Map.of(), Set.of()),
            InstantSource.system())) {
      ledger.append(
          Provenance.PERSON,
          new RunStarted(
              "run",
              "run",
              null,
              null,
              RunKind.TASK,
              task,
              "local:m",
              "/app",
              "benchmark",
              "dev",
              "yolo",
              "off",
              null,
              1,
              "1"));
      events.forEach(event -> ledger.append(Provenance.HARNESS, event));
      return ledger.records();
    }
  }
}
