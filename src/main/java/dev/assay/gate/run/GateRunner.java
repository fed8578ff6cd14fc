package dev.assay.gate.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.exec.Cancellation;
import dev.assay.exec.Outcome;
import dev.assay.exec.Shell;
import dev.assay.exec.Trash;
import dev.assay.gate.report.Coverage;
import dev.assay.gate.report.CoverageFormat;
import dev.assay.gate.report.ReportException;
import dev.assay.gate.report.TestFormat;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.TestResult;
import dev.assay.projection.Conversation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Runs one gate's command, reads its fresh report, and records the result. Safe for any thread. */
public final class GateRunner {
  /** The summary of a run that the person ended. */
  public static final String SKIPPED = "skipped by the person";

  /** The folder, within the temporary one, that gates write their reports to. */
  public static final String REPORTS = "reports";

  private static final int LONGEST_MESSAGE = 2000;

  private final Map<Gate, Long> slowest = new ConcurrentHashMap<>();
  private final Ledger ledger;
  private final Shell shell;
  private final Path temporary;

  private final Cancellation cancellation;
  private final Set<Cancellation> running;
  private final Consumer<String> watcher;

  /** Each run is in {@code running} while it lasts; cancelling it there skips it. */
  public GateRunner(
      Ledger ledger,
      Shell shell,
      Path temporary,
      Cancellation cancellation,
      Set<Cancellation> running,
      Consumer<String> watcher) {
    this.ledger = ledger;
    this.shell = shell;
    this.temporary = temporary;

    this.cancellation = cancellation;
    this.running = running;
    this.watcher = watcher;
  }

  /** Carries out the order in a place that holds its tree. */
  public Run run(Order order, Place place) throws IOException {
    return run(order, place, Duration.ofSeconds(order.gate().timeoutSec()));
  }

  Run run(Order order, Place place, Duration limit) throws IOException {
    cancellation.check();
    Gate gate = order.gate();
    Report report = Report.of(gate);
    Cancellation own = new Cancellation();
    running.add(own);
    Reading reading;
    try (var _ = cancellation.onCancel(own::cancel)) {
      ledger.append(
          Provenance.HARNESS, new GateStarted(gate.name(), order.purpose(), order.tree()));
      reading = execute(order, report, place, limit, own);
      if (report.measures(order.ownLines().keySet())
          && !reading.outcome().succeeded()
          && Report.says(report.coverage(), reading.outcome().output() + reading.tests())) {
        reading = execute(order.unmeasured(), report, place, limit, own);
      }
    } finally {
      running.remove(own);
    }
    Outcome outcome = reading.outcome();
    Reading.Standing standing = reading.standing(report);
    noteTime(gate, standing.status().measured() ? outcome.millis() : 0);
    Entry entry =
        ledger.append(
            Provenance.HARNESS,
            new GateFinished(
                gate.name(),
                order.purpose(),
                order.tree(),
                standing.status(),
                standing.summary().replace(place.root() + "/", ""),
                gate.command(),
                outcome.exitCodeIfExited(),
                reading.tests(),
                outcome.output(),
                outcome.millis(),
                null));
    cancellation.check();
    return new Run(entry.seq(), (GateFinished) entry.event(), reading.coverage(), order.focus());
  }

  void noteTime(Gate gate, long millis) {
    slowest.merge(gate, millis, Math::max);
  }

  /** The longest that the gate has taken to give a result. */
  Duration slowest(Gate gate) {
    return Duration.ofMillis(slowest.getOrDefault(gate, 0L));
  }

  private Reading execute(Order order, Report report, Place place, Duration limit, Cancellation own)
      throws IOException {
    Path root = place.root();
    Gate gate = order.gate();
    Path out = Files.createTempDirectory(Files.createDirectories(temporary.resolve(REPORTS)), "");
    try {
      Invocation invocation = new Invocation(order, report, out, place, shell.environment());
      Path folder = root.resolve(gate.folder());
      Optional<FreshFiles> results =
          report.files().isEmpty()
              ? Optional.empty()
              : Optional.of(new FreshFiles(report.files().get(), folder, out));
      Map<CoverageFormat, FreshFiles> lines = new EnumMap<>(CoverageFormat.class);
      if (report.measures(order.ownLines().keySet())) {
        for (Map.Entry<CoverageFormat, String> files : report.coverageFiles().entrySet()) {
          lines.put(files.getKey(), new FreshFiles(files.getValue(), folder, out));
        }
      }
      // Other runs go on beside the model or the final one, whose text they would garble.
      Outcome outcome =
          shell.run(
              invocation.command(),
              root,
              invocation.variables(),
              limit,
              own,
              order.purpose() == Purpose.FINAL ? watcher : _ -> {});
      if (outcome.ending() != Outcome.Ending.EXITED) {
        return Reading.without(outcome, cancellation.isCancelled() ? "cancelled" : SKIPPED);
      }
      return read(
          outcome, report, results, root, coverage(lines, new Coverage(root, gate.folder())));
    } finally {
      Trash.delete(out);
    }
  }

  private static Reading read(
      Outcome outcome,
      Report report,
      Optional<FreshFiles> results,
      Path root,
      Optional<Coverage> coverage)
      throws IOException {
    List<TestResult> tests = new ArrayList<>();
    FreshFiles.Parser parser =
        in -> {
          report.format().orElseThrow().read(in).forEach(test -> tests.add(portable(test, root)));
          TestFormat.requireRoomFor(tests.size());
        };
    try {
      if (report.format().isPresent() && results.isEmpty()) {
        parser.read(new ByteArrayInputStream(outcome.output().getBytes(UTF_8)));
      } else if (report.format().isPresent() && results.get().read(parser) == 0) {
        return Reading.without(outcome, "it left no test report");
      }
    } catch (ReportException e) {
      return Reading.without(outcome, "its report cannot be read: " + e.getMessage());
    }
    return new Reading(outcome, tests, "", coverage);
  }

  private static Optional<Coverage> coverage(
      Map<CoverageFormat, FreshFiles> reports, Coverage into) {
    int read = 0;
    try {
      for (Map.Entry<CoverageFormat, FreshFiles> files : reports.entrySet()) {
        read += files.getValue().read(in -> files.getKey().read(in, into));
      }
    } catch (IOException _) {
      // Part of a report would show lines as unrun that ran. It reads "not measured".
      return Optional.empty();
    }
    return read == 0 ? Optional.empty() : Optional.of(into);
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
}
