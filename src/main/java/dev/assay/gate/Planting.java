package dev.assay.gate;

import dev.assay.ledger.Event.Purpose;
import dev.assay.syntax.Faults;
import dev.assay.syntax.Node;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Plants faults in copies of the changed files and asks the test gates about them. */
final class Planting {
  private static final int MOST_STATEMENTS = 200;

  private Planting() {}

  static boolean canBeJudged(Trial trial) {
    return trial.suites().stream().anyMatch(Trial.Suite::worksInScratch);
  }

  static boolean hasStatements(Trial trial) {
    return trial.changedCode().stream().anyMatch(file -> !file.statements().isEmpty());
  }

  /** The run that rejected a copy in which each changed statement throws, if any did. */
  static Optional<Run> atStatements(Trial trial) throws IOException {
    Map<String, byte[]> copies = new TreeMap<>();
    for (FileChange file : trial.changedCode()) {
      List<Node> statements = file.statements().stream().limit(MOST_STATEMENTS).toList();
      if (!statements.isEmpty()) {
        copies.put(file.path(), Faults.throwingAt(file.after().orElseThrow(), statements));
      }
    }
    // A linter in the gate may object to the fault's looks. Only running it counts.
    return rejection(
        trial,
        copies,
        (suite, run) ->
            run.result().output().contains(Faults.MARK)
                || (suite.worksInScratch() && !run.broke()));
  }

  /** The run that rejected a copy in which these files cannot be loaded, if any did. */
  static Optional<Run> inWholeFiles(Trial trial, List<FileChange> files) throws IOException {
    Map<String, byte[]> copies =
        files.stream()
            .filter(file -> !file.isDeleted())
            .collect(Collectors.toMap(FileChange::path, _ -> Faults.unloadable()));
    return rejection(trial, copies, (suite, _) -> suite.worksInScratch());
  }

  private static Optional<Run> rejection(
      Trial trial,
      Map<String, byte[]> copies,
      java.util.function.BiPredicate<Trial.Suite, Run> counts)
      throws IOException {
    if (copies.isEmpty()) {
      return Optional.empty();
    }
    String tree = trial.store().rewrite(trial.tree(), copies);
    for (Trial.Suite suite : trial.suites()) {
      Run run = trial.scratch().run(suite.gate(), Purpose.PLANTED, tree);
      if (run.rejectsMoreThan(suite.onFinal()) && counts.test(suite, run)) {
        return Optional.of(run);
      }
    }
    return Optional.empty();
  }
}
