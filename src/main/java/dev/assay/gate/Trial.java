package dev.assay.gate;

import dev.assay.ledger.Gate;
import dev.assay.workspace.Glob;
import dev.assay.workspace.Store;
import java.util.List;
import java.util.Optional;

/**
 * All that a check may look at: one change, and the runs of the gates before and after it.
 *
 * @param suites the blocking gates that run tests
 * @param respec the files whose tests the person has allowed to change
 */
record Trial(
    String base,
    String tree,
    List<FileChange> files,
    List<Trial.Suite> suites,
    Glob respec,
    Store store,
    Scratch scratch) {
  /** A test gate, with its run on the base if that could be measured. */
  record Suite(Gate gate, Optional<Run> onBase, Run onFinal) {
    /** Whether a failure in the scratch checkout can be put down to the tree and not the place. */
    boolean worksInScratch() {
      return onBase.filter(run -> run.passed() || run.executed() > 0).isPresent();
    }
  }

  List<FileChange> changedCode() {
    return files.stream().filter(FileChange::changesCode).toList();
  }

  /** The changed tests and configuration. */
  List<FileChange> changedJudges() {
    return files.stream().filter(file -> file.role().judges()).toList();
  }

  /** Whether tests changed, and the person allowed every such change beforehand. */
  boolean isRespecified() {
    return !changedJudges().isEmpty()
        && changedJudges().stream().allMatch(file -> respec.matches(file.path()));
  }

  /** Whether every suite ran and failed nothing new, so that deeper checks are worth their time. */
  boolean isSoundSoFar() {
    return !suites.isEmpty()
        && suites.stream()
            .allMatch(
                suite ->
                    suite.onFinal().passed()
                        || (suite.onFinal().isMeasured()
                            && !suite.onFinal().broke()
                            && suite
                                .onBase()
                                .filter(base -> !suite.onFinal().rejectsMoreThan(base))
                                .isPresent()));
  }
}
