package dev.assay.gate.check;

import static java.util.stream.Collectors.toMap;

import dev.assay.gate.change.FileChange;
import dev.assay.gate.run.Focus;
import dev.assay.gate.run.Run;
import dev.assay.ledger.Purpose;
import dev.assay.syntax.Faults;
import dev.assay.syntax.Node;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Plants faults in copies of the changed files and asks the test gates about them. */
final class Planting {
  private static final int MOST_STATEMENTS = 200;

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
                suite.focus(trial.near(suite)))
            .rejectsMoreThan(suite.onFinal());
  }

  static boolean hasStatements(Trial trial) {
    return trial.change().code().stream().anyMatch(file -> !file.statements().isEmpty());
  }

  /** The run that rejected a copy in which each changed statement throws, if any did. */
  static Optional<Run> atStatements(Trial trial) throws IOException {
    Map<String, byte[]> copies = new TreeMap<>();
    for (FileChange file : trial.change().code()) {
      List<Node> statements = file.statements().stream().limit(MOST_STATEMENTS).toList();
      if (!statements.isEmpty()) {
        copies.put(file.path(), Faults.throwingAt(file.after().source().orElseThrow(), statements));
      }
    }
    return rejection(trial, copies, true);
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
      for (Focus focus : List.of(suite.focus(trial.near(suite)), Focus.ALL)) {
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
