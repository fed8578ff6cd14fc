package dev.assay.gate.check;

import static java.util.stream.Collectors.toMap;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.run.Focus;
import dev.assay.gate.run.Run;
import dev.assay.gate.run.Scratch;
import dev.assay.ledger.Purpose;
import dev.assay.syntax.Faults;
import dev.assay.syntax.Mutants;
import dev.assay.syntax.Node;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Plants faults in copies of the changed files and asks the test gates about them. */
final class Planting {
  private static final int MOST_STATEMENTS = 200;
  private static final int SAMPLE = 8;

  private Planting() {}

  /** Whether a failure in the scratch checkout can be put down to the tree and not the place. */
  static boolean worksInScratch(Trial trial, Trial.Suite suite) throws IOException {
    Optional<Run> base =
        suite
            .onBase()
            .filter(
                run -> run.result().reusedFrom() == null && (run.passed() || run.executed() > 0));
    return base.isPresent()
        || !trial
            .scratch()
            .run(
                suite.gate(),
                Purpose.CONTROL,
                trial.subject().tree(),
                suite.focus(suite.near(trial.change())))
            .rejectsMoreThan(suite.onFinal());
  }

  static boolean hasStatements(Trial trial) {
    return trial.change().code().stream().anyMatch(file -> !file.statements().isEmpty());
  }

  /** The run that rejected a copy in which each changed statement throws, if any did. */
  static Optional<Run> atStatements(Trial trial) throws IOException {
    return rejection(trial, throwing(trial.change()), true);
  }

  /** Makes the first run of {@link #atStatements} now, if that is of a few tests only. */
  static void anticipate(Subject subject, Trial.Suite suite) throws IOException {
    Map<String, byte[]> copies = throwing(subject.change());
    Focus focus = firstFocus(subject.change(), suite);
    if (!copies.isEmpty() && Scratch.narrows(suite.gate(), focus)) {
      subject
          .scratch()
          .run(
              suite.gate(),
              Purpose.PLANTED,
              subject.store().rewrite(subject.tree(), copies),
              focus);
    }
  }

  /** Where nothing points to a test, a few from all over the suite often do as well as all. */
  private static Focus firstFocus(Change change, Trial.Suite suite) {
    List<String> tests = Scratch.selectable(suite.gate(), suite.near(change));
    if (tests.isEmpty() && suite.onFinal().coverage().isEmpty()) {
      tests =
          Mutants.spread(
              List.of(Scratch.selectable(suite.gate(), suite.onFinal().passing())), SAMPLE);
    }
    return suite.focus(tests);
  }

  private static Map<String, byte[]> throwing(Change change) {
    Map<String, byte[]> copies = new TreeMap<>();
    for (FileChange file : change.code()) {
      List<Node> statements = file.statements().stream().limit(MOST_STATEMENTS).toList();
      if (!statements.isEmpty()) {
        copies.put(file.path(), Faults.throwingAt(file.after().source().orElseThrow(), statements));
      }
    }
    return copies;
  }

  /** The run that rejected a copy in which these files cannot be loaded, if any did. */
  static Optional<Run> inWholeFiles(Trial trial, List<FileChange> files) throws IOException {
    return rejection(
        trial,
        files.stream()
            .filter(file -> !file.isDeleted())
            .collect(toMap(FileChange::path, _ -> Faults.unloadable())),
        false);
  }

  /**
   * With {@code mustRun}, a linter or compiler that objects to the fault's looks does not count.
   */
  private static Optional<Run> rejection(Trial trial, Map<String, byte[]> copies, boolean mustRun)
      throws IOException {
    if (copies.isEmpty()) {
      return Optional.empty();
    }
    String tree = trial.subject().store().rewrite(trial.subject().tree(), copies);
    for (Trial.Suite suite : trial.suites()) {
      for (Focus focus : List.of(firstFocus(trial.change(), suite), Focus.ALL)) {
        Run run = trial.scratch().run(suite.gate(), Purpose.PLANTED, tree, focus);
        boolean wasReached = !run.passed() && run.result().output().contains(Faults.MARK);
        if ((wasReached && !run.isMeasured())
            || (run.rejectsMoreThan(suite.onFinal())
                && (wasReached
                    || ((!mustRun
                            || run.failing().stream().anyMatch(suite.onFinal().passing()::contains))
                        && worksInScratch(trial, suite))))) {
          return Optional.of(run);
        }
      }
    }
    return Optional.empty();
  }
}
