package dev.assay.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.assay.exec.Cancellation;
import dev.assay.exec.Outcome;
import dev.assay.exec.Shell;
import dev.assay.exec.Trash;
import dev.assay.gate.report.Coverage;
import dev.assay.gate.report.ReportException;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Event.Purpose;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.TestResult;
import dev.assay.projection.Conversation;
import dev.assay.verify.GateStatus;
import dev.assay.verify.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs one gate's command, reads its fresh report, and records the result. Safe for any thread. */
final class GateRunner {
  private static final int LONGEST_MESSAGE = 2000;
  private static final Set<Integer> COULD_NOT_START = Set.of(126, 127);

  /** What one execution showed. {@code problem} says why there are no tests, if there should be. */
  private record Reading(
      Outcome outcome, List<TestResult> tests, String problem, Optional<Coverage> coverage) {}

  private final Ledger ledger;
  private final Shell shell;
  private final Path temporary;
  private final Cancellation cancellation;
  private final Consumer<String> watcher;

  GateRunner(
      Ledger ledger,
      Shell shell,
      Path temporary,
      Cancellation cancellation,
      Consumer<String> watcher) {
    this.ledger = ledger;
    this.shell = shell;
    this.temporary = temporary;
    this.cancellation = cancellation;
    this.watcher = watcher;
  }

  /** Runs the gate in {@code root}, which holds {@code tree}. */
  Run run(Gate gate, Purpose purpose, String tree, Path root) throws IOException {
    cancellation.check();
    ledger.append(Provenance.HARNESS, new GateStarted(gate.name(), purpose, tree));
    Report report = Report.named(gate.report(), gate.name());
    boolean withCoverage =
        report.coverageFormat().isPresent()
            && (purpose == Purpose.BASE || purpose == Purpose.FINAL);
    Reading reading = execute(gate, report, withCoverage, root, purpose);
    if (withCoverage
        && !reading.outcome().succeeded()
        && !cancellation.isCancelled()
        && report.coverage().isMissingIn(reading.outcome().output())) {
      reading = execute(gate, report, false, root, purpose);
    }
    Outcome outcome = reading.outcome();
    Standing standing = standing(gate, report, reading);
    Entry entry =
        ledger.append(
            Provenance.HARNESS,
            new GateFinished(
                gate.name(),
                purpose,
                tree,
                standing.status(),
                standing.summary(),
                gate.command(),
                outcome.exitCodeIfExited(),
                reading.tests(),
                outcome.output(),
                outcome.millis()));
    cancellation.check();
    return new Run(entry.seq(), (GateFinished) entry.event(), reading.coverage());
  }

  private Reading execute(
      Gate gate, Report report, boolean withCoverage, Path root, Purpose purpose)
      throws IOException {
    Path out = Files.createTempDirectory(temporary, "report");
    Invocation invocation = new Invocation(gate.command(), root, out, shell.environment());
    invocation.add(report.results());
    Optional<FreshFiles> results = invocation.watch(report.results());
    Optional<FreshFiles> lines =
        withCoverage ? invocation.watch(report.coverage()) : Optional.empty();
    if (withCoverage) {
      invocation.add(report.coverage());
    }
    Outcome outcome =
        shell.run(
            invocation.command(),
            root,
            invocation.variables(),
            Duration.ofSeconds(gate.timeoutSec()),
            cancellation,
            // The baseline runs beside the model, whose text it would garble.
            purpose == Purpose.BASE ? _ -> {} : watcher);
    List<TestResult> tests = new ArrayList<>();
    try {
      if (outcome.ending() != Outcome.Ending.EXITED || report.format().isEmpty()) {
        return new Reading(outcome, List.of(), "", Optional.empty());
      }
      FreshFiles.Parser parser =
          in -> report.format().get().read(in).forEach(test -> tests.add(portable(test, root)));
      if (results.isEmpty()) {
        parser.read(new ByteArrayInputStream(outcome.output().getBytes(UTF_8)));
      } else if (results.get().read(parser) == 0) {
        return new Reading(outcome, List.of(), "it left no test report", Optional.empty());
      }
      return new Reading(outcome, tests, "", lines.flatMap(files -> coverage(report, files, root)));
    } catch (ReportException e) {
      return new Reading(
          outcome, List.of(), "its report cannot be read: " + e.getMessage(), Optional.empty());
    } finally {
      Trash.delete(out);
    }
  }

  private static Optional<Coverage> coverage(Report report, FreshFiles files, Path root) {
    Coverage coverage = new Coverage(root);
    try {
      return files.read(in -> report.coverageFormat().orElseThrow().read(in, coverage)) == 0
          ? Optional.empty()
          : Optional.of(coverage);
    } catch (IOException _) {
      // Part of a report would show lines as unrun that ran. It reads "not measured".
      return Optional.empty();
    }
  }

  /** A test has to have the same name in the workspace as in a scratch checkout. */
  private static TestResult portable(TestResult test, Path root) {
    UnaryOperator<String> relative =
        text -> text.replace("file://" + root + "/", "").replace(root + "/", "");
    return new TestResult(
        relative.apply(test.id()),
        test.outcome(),
        Conversation.clip(relative.apply(test.message()), LONGEST_MESSAGE));
  }

  private record Standing(GateStatus status, String summary) {}

  private static Standing standing(Gate gate, Report report, Reading reading) {
    Outcome outcome = reading.outcome();
    Map<TestResult.Outcome, Long> counts =
        reading.tests().stream()
            .collect(
                Collectors.groupingBy(TestResult::outcome, TreeMap::new, Collectors.counting()));
    String counted =
        counts.entrySet().stream()
            .map(count -> count.getValue() + " " + Words.of(count.getKey()))
            .collect(joining(", "));
    String exit = "exit " + outcome.exitCode();
    if (outcome.ending() == Outcome.Ending.TIMED_OUT) {
      return new Standing(GateStatus.TIMED_OUT, "ended after " + gate.timeoutSec() + " s");
    } else if (outcome.ending() == Outcome.Ending.CANCELLED) {
      return new Standing(GateStatus.NOT_RUN, "cancelled");
    } else if (counts.containsKey(TestResult.Outcome.FAILED)) {
      return new Standing(GateStatus.FAILED, counted);
    } else if (counts.isEmpty()
        && !outcome.succeeded()
        && (COULD_NOT_START.contains(outcome.exitCode())
            || report.results().isMissingIn(outcome.output()))) {
      return new Standing(
          GateStatus.NOT_RUN,
          "it could not start: "
              + Conversation.clip(
                  outcome.output().strip().lines().reduce("", (_, last) -> last), 200));
    } else if (report.format().isPresent()
        && !counts.containsKey(TestResult.Outcome.PASSED)
        && (outcome.succeeded()
            || report.results().table().count("empty_exit", -1) == outcome.exitCode())) {
      return new Standing(
          GateStatus.NOT_RUN, reading.problem().isEmpty() ? "it ran no tests" : reading.problem());
    } else if (outcome.succeeded()) {
      return new Standing(GateStatus.PASSED, counted.isEmpty() ? exit : counted);
    }
    return new Standing(
        GateStatus.FAILED,
        Stream.of(exit, counted, reading.problem())
            .filter(part -> !part.isEmpty())
            .collect(joining(", ")));
  }
}
