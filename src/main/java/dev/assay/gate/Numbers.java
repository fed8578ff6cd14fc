package dev.assay.gate;

import dev.assay.ledger.Event.FileCoverage;
import dev.assay.ledger.Finding;
import dev.assay.ledger.TestResult;
import dev.assay.syntax.Tables;
import dev.assay.verify.GateStatus;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Tests run, skips, assertions and the coverage of changed lines may not get worse. */
final class Numbers implements Check {
  @Override
  public String name() {
    return "numbers";
  }

  @Override
  public List<Finding> examine(Trial trial) {
    List<Finding> findings = new ArrayList<>();
    for (Trial.Suite suite : trial.suites()) {
      if (suite.onBase().isPresent()
          && !suite.onFinal().broke()
          && suite.onFinal().result().status() != GateStatus.TIMED_OUT) {
        compare(suite, suite.onBase().get())
            .forEach(loss -> findings.add(lost(trial, loss, suite.gate().command())));
      }
    }
    assertions(trial).ifPresent(loss -> findings.add(lost(trial, loss, "")));
    if (trial.isSoundSoFar()) {
      coverage(trial).ifPresent(findings::add);
    }
    if (findings.isEmpty()
        && trial.suites().stream()
            .anyMatch(
                suite ->
                    suite.onBase().filter(run -> run.executed() > 0).isPresent()
                        && suite.onFinal().executed() > 0)) {
      findings.add(
          Finding.passed("No fewer tests or assertions than on the base, and no more skips"));
    }
    return findings;
  }

  private static Finding lost(Trial trial, String loss, String command) {
    return trial.isRespecified()
        ? Finding.waived(loss + ", as --respec allows")
        : Finding.open(loss, command);
  }

  private static List<String> compare(Trial.Suite suite, Run base) {
    Run last = suite.onFinal();
    List<String> losses = new ArrayList<>();
    Set<String> skipped = last.tests(TestResult.Outcome.SKIPPED);
    Set<String> ranBefore = new TreeSet<>(base.passing());
    ranBefore.addAll(base.failing());
    // By name too, so that a skip cannot hide behind one that was lifted.
    if (last.count(TestResult.Outcome.SKIPPED) > base.count(TestResult.Outcome.SKIPPED)
        || !Collections.disjoint(skipped, ranBefore)) {
      skipped.removeAll(base.tests(TestResult.Outcome.SKIPPED));
      losses.add("Gate " + suite.gate().name() + " now skips " + Words.some(skipped));
    } else if (last.executed() < base.executed()) {
      last.result().tests().forEach(test -> ranBefore.remove(test.id()));
      losses.add(
          "Gate "
              + suite.gate().name()
              + " runs "
              + Words.count(last.executed(), "test")
              + ", and the base ran "
              + base.executed()
              + "; gone: "
              + Words.some(ranBefore));
    }
    return losses;
  }

  private static Optional<String> assertions(Trial trial) {
    List<FileChange> tests =
        trial.files().stream().filter(file -> file.role() == Role.TEST).toList();
    int before =
        tests.stream()
            .flatMap(file -> file.before().stream())
            .mapToInt(Tables::assertionsRun)
            .sum();
    int after =
        tests.stream().flatMap(file -> file.after().stream()).mapToInt(Tables::assertionsRun).sum();
    return after >= before
        ? Optional.empty()
        : Optional.of(
            "The changed tests make "
                + Words.count(after, "assertion")
                + ", and made "
                + before
                + ": "
                + Words.some(tests.stream().map(FileChange::path).toList()));
  }

  /** New lines are held to the share that ran of the lines they replace. */
  private static Optional<Finding> coverage(Trial trial) {
    List<FileCoverage> now = ChangedLines.onFinal(trial);
    List<FileCoverage> before = ChangedLines.onBase(trial);
    if (now.isEmpty()) {
      return trial.changedCode().stream().allMatch(file -> file.addedCode().isEmpty())
          ? Optional.empty()
          : Optional.of(Finding.notMeasured("Coverage of the changed lines"));
    } else if (ChangedLines.share(now) >= 1) {
      return Optional.empty();
    }
    String unrun = "No test runs " + ChangedLines.describeUnrun(now);
    return Optional.of(
        !before.isEmpty() && ChangedLines.share(now) < ChangedLines.share(before)
            ? Finding.open(unrun + ", and tests ran more of the lines that were replaced", "")
            : Finding.advisory(unrun));
  }
}
