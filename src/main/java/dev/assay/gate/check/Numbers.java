package dev.assay.gate.check;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.TestEdits;
import dev.assay.gate.change.TestNames;
import dev.assay.gate.run.Focus;
import dev.assay.gate.run.Order;
import dev.assay.gate.run.Run;
import dev.assay.ledger.FileCoverage;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.TestResult;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tests run, skips, assertions and the coverage of changed lines may not get worse. */
final class Numbers implements Check {
  @Override
  public String name() {
    return "numbers";
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    List<Finding> findings = new ArrayList<>();
    Optional<String> fewerAssertions = assertions(trial.heldJudges());
    boolean compared = false;
    for (Trial.Suite suite : trial.suites()) {
      if (suite.onBase().isPresent() && suite.onFinal().ranToItsEnd()) {
        Run base = suite.onBase().get();
        compared |= base.executed() > 0;
        skips(suite, base)
            .or(() -> losses(trial, suite, base, fewerAssertions.isPresent()))
            .ifPresent(loss ->
                findings.add(
                    trial.aboutTests(
                        Finding.open(
                            "Gate " + suite.gate().name() + loss, suite.gate().command()))));
      }
    }
    fewerAssertions.ifPresent(loss -> findings.add(trial.aboutTests(Finding.open(loss, ""))));
    if (compared && findings.isEmpty()) {
      findings.add(Finding.passed("No test or assertion was lost, and none is newly skipped"));
    }
    if (trial.isSoundSoFar()) {
      coverage(trial).ifPresent(findings::add);
    }
    return findings;
  }

  /** By name too, so that a skip cannot hide behind one that was lifted. */
  private static Optional<String> skips(Trial.Suite suite, Run base) {
    Run last = suite.onFinal();
    List<String> fresh =
        last.skipped().stream().filter(test -> !base.skipped().contains(test)).toList();
    return last.count(TestResult.Outcome.SKIPPED) > base.count(TestResult.Outcome.SKIPPED)
            || fresh.stream().anyMatch(base::ran)
        ? Optional.of(
            (fresh.stream().anyMatch(base::ran)
                    ? " now skips "
                    : " has more skips than on the base: ")
                + Words.some(fresh.isEmpty() ? last.skipped() : fresh))
        : Optional.empty();
  }

  private static Optional<String> losses(
      Trial trial, Trial.Suite suite, Run base, boolean fewerAssertions) {
    Run last = suite.onFinal();
    boolean fewer = last.executed() < base.executed();
    // A file that no longer loads is a failure in plain sight, and takes its tests with it.
    List<String> lost =
        base.ran()
            .filter(test ->
                !last.ran(test)
                    && last.failing().stream().noneMatch(file -> TestNames.isUnder(test, file)))
            .filter(test -> isLost(trial, suite, test, fewer, fewerAssertions))
            .toList();
    return lost.isEmpty()
        ? Optional.empty()
        : Optional.of(
            " no longer runs "
                + Words.some(lost)
                + " ("
                + Words.count(last.executed(), "test")
                + " ran, and "
                + base.executed()
                + " on the base)");
  }

  /**
   * Whether a name that is gone stands for a test that is gone, and not one renamed, moved or
   * merged.
   */
  private static boolean isLost(
      Trial trial, Trial.Suite suite, String test, boolean fewer, boolean fewerAssertions) {
    TestEdits edits = trial.testEdits();
    Run last = suite.onFinal();
    if (trial.change().judges().stream()
        .anyMatch(file ->
            trial.isAllowed(file) && TestNames.isIn(test, file.path(), file.before().cases()))) {
      return trial.isRespecified() && fewer;
    }
    List<TestEdits.Placed> heirs =
        edits.kept().entrySet().stream()
            .filter(pair -> pair.getKey().isReportedAs(test))
            .map(Map.Entry::getValue)
            .toList();
    if (edits.edited().stream().anyMatch(old -> old.isReportedAs(test))) {
      // Whether what took its place is as strong is for mutants to show.
      return fewer && fewerAssertions;
    } else if (!heirs.isEmpty()) {
      // A name that the base had too may be a namesake's.
      return last.ran()
          .filter(id -> !edits.isInherited(id) || !suite.onBase().orElseThrow().ran(id))
          .noneMatch(id -> heirs.stream().anyMatch(heir -> heir.isReportedAs(id)));
    }
    // Parameters in a name may differ from run to run; a function that is no longer run may not.
    String function = test.replaceFirst("(?s)(::[^\\[(/]*).*", "$1");
    return fewer
        || (!trial.change().judges().isEmpty()
            && test.contains("::")
            && last.ran().noneMatch(other -> other.startsWith(function))
            && trial.change().judges().stream()
                .noneMatch(file -> TestNames.mayBeIn(test, file.path())));
  }

  private static Optional<String> assertions(List<FileChange> files) {
    int before = Change.assertions(files, FileChange::before);
    int after = Change.assertions(files, FileChange::after);
    return after >= before
        ? Optional.empty()
        : Optional.of(
            "The changed tests make "
                + Words.count(after, "assertion")
                + ", and made "
                + before
                + ": "
                + Change.some(files.stream().filter(FileChange::isParsed).toList()));
  }

  /** New lines are held to the share that ran of the lines they replace. */
  private static Optional<Finding> coverage(Trial trial) throws IOException {
    List<FileCoverage> now = ChangedLines.onFinal(trial);
    if (now.isEmpty()) {
      return ChangedLines.of(trial.change(), FileChange::after).isEmpty()
          ? Optional.empty()
          : Optional.of(Finding.notMeasured("Coverage of the changed lines"));
    } else if (ChangedLines.share(now) >= 1) {
      return Optional.empty();
    }
    Map<String, Set<Integer>> removed = ChangedLines.of(trial.change(), FileChange::before);
    List<Run> runs = new ArrayList<>();
    for (Trial.Suite suite : trial.suites()) {
      if (!removed.isEmpty()
          && suite.onFinal().coverage().isPresent()
          && suite.onBase().isPresent()) {
        // A few tests can only make the old share look smaller, so the finding stays sound.
        Focus near =
            suite.focus(
                suite.near(trial.change()).stream().filter(suite.onBase().get()::ran).toList());
        runs.add(
            trial
                .scratch()
                .run(
                    new Order(
                        suite.gate(),
                        Purpose.OLD_SOURCE,
                        trial.subject().base().id(),
                        near,
                        removed)));
      }
    }
    List<FileCoverage> before = ChangedLines.measure(removed, runs);
    String unrun = "No test runs " + ChangedLines.describeUnrun(now);
    return Optional.of(
        !before.isEmpty() && ChangedLines.share(now) < ChangedLines.share(before)
            ? trial.aboutSource(
                now.stream()
                    .filter(file -> !file.unrun().isEmpty())
                    .map(FileCoverage::path)
                    .toList(),
                Finding.open(unrun + ", and tests ran more of the lines that were replaced", ""))
            : Finding.advisory(unrun));
  }
}
