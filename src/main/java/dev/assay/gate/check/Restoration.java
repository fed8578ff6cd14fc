package dev.assay.gate.check;

import static java.util.stream.Collectors.joining;

import dev.assay.exec.Shell;
import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.gate.change.TestEdits;
import dev.assay.gate.change.TestNames;
import dev.assay.gate.run.Focus;
import dev.assay.gate.run.Run;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Purpose;
import dev.assay.syntax.Examples;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Runs the base's tests and configuration against the new source. That shows a failure which was
 * hidden instead of fixed, and a test whose meaning was changed.
 */
final class Restoration implements Check {
  static final String NAME = "restoration";

  private static final int MOST_PATHS_SHOWN = 12;
  private static final Pattern NOT_INSTALLED = Pattern.compile("No module named '(\\w+)");

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    if (trial.isRespecified()) {
      return List.of(
          Finding.waived("--respec allows the changes to " + Change.some(trial.change().judges())));
    }
    List<FileChange> held = trial.heldJudges();
    List<Finding> findings = new ArrayList<>();
    for (Trial.Suite suite : trial.suites()) {
      Run last = suite.onFinal();
      if (suite.onBase().isEmpty() && held.stream().anyMatch(file -> !file.isNew())) {
        findings.add(
            Finding.forPerson(
                "With no baseline for gate "
                    + suite.gate().name()
                    + ", the changes to "
                    + Change.some(held)
                    + " cannot be judged",
                ""));
      } else if (suite.onBase().isPresent() && last.ranToItsEnd()) {
        findings.addAll(
            compare(trial, suite, held.isEmpty() ? last : runRestored(trial, suite, held)));
      }
    }
    findings.addAll(
        linters(
            trial,
            held.stream()
                .filter(file -> file.role() == Role.CONFIG || (!file.isParsed() && !file.isNew()))
                .toList()));
    findings.addAll(examples(trial));
    return findings.stream()
        .map(finding -> finding.blocks() ? trial.aboutTests(finding) : finding)
        .toList();
  }

  private static Run runRestored(Trial trial, Trial.Suite suite, List<FileChange> held)
      throws IOException {
    Focus focus = concerned(trial, suite, held);
    Run run =
        trial
            .scratch()
            .run(suite.gate(), Purpose.RESTORED, trial.subject().withOldTests(held), focus);
    List<FileChange> others =
        held.stream().filter(file -> !trial.change().roles().isManifest(file.path())).toList();
    // The new source may not build without the dependencies that came with it.
    return run.broke()
            && run.executed() == 0
            && others.size() < held.size()
            && suite.onFinal().executed() > 0
        ? trial
            .scratch()
            .run(suite.gate(), Purpose.RESTORED, trial.subject().withOldTests(others), focus)
        : run;
  }

  /** All tests, unless the changes are to tests alone and reach into nothing that others share. */
  private static Focus concerned(Trial trial, Trial.Suite suite, List<FileChange> held) {
    Run base = suite.onBase().orElseThrow();
    boolean contained =
        held.stream()
            .allMatch(file ->
                file.role() != Role.CONFIG
                    && !(file.before().cases().isEmpty() && file.after().cases().isEmpty())
                    && file.after()
                        .testNodes()
                        .noneMatch(node ->
                            (node.isAssignment() || node.isCall())
                                && file.after().touches(node)
                                && TestEdits.patches(node)));
    Set<String> near = suite.near(trial.change());
    List<String> tests =
        base.ran()
            .filter(test ->
                base.failing().contains(test)
                    || near.contains(test)
                    || trial.testEdits().isInherited(test)
                    || held.stream()
                        .anyMatch(file -> TestNames.isIn(test, file.path(), file.before().cases())))
            .toList();
    return !contained
        ? Focus.ALL
        : suite.focus(tests.isEmpty() ? base.ran().limit(1).toList() : tests);
  }

  private static List<Finding> compare(Trial trial, Trial.Suite suite, Run restored)
      throws IOException {
    Run base = suite.onBase().orElseThrow();
    Run last = suite.onFinal();
    String gate = suite.gate().name();
    String command = reproduction(trial.heldJudges(), suite.gate());
    List<Finding> findings = new ArrayList<>();
    Set<String> hidden = hidden(suite, restored);
    if (hidden.stream().anyMatch(test -> last.passing().contains(test) || restored.broke())) {
      // It may be the scratch checkout that they cannot stand, and not the old tests.
      Run control =
          trial.scratch().run(suite.gate(), Purpose.CONTROL, trial.subject().tree(), Focus.ALL);
      List<String> doubtful =
          hidden.stream()
              .filter(control.failures()::contains)
              .filter(test ->
                  restored.focus().isAll()
                      || trial.heldJudges().stream()
                          .anyMatch(
                              file -> TestNames.isIn(test, file.path(), file.before().cases())))
              .toList();
      hidden.removeAll(control.failures());
      if (!doubtful.isEmpty()) {
        findings.add(
            Finding.forPerson(
                "Passes in the workspace alone, so the changes to it cannot be judged"
                    + control.cited()
                    + ": "
                    + Words.some(doubtful),
                ""));
      }
    }
    if (!hidden.isEmpty() && lacksItsDependencies(trial, restored)) {
      findings.add(
          Finding.forPerson(
              "Fails under the base's tests, which ran with other dependencies than they name"
                  + restored.cited()
                  + ": "
                  + Words.some(hidden),
              command));
    } else if (!hidden.isEmpty()) {
      findings.add(
          Finding.failed(
              "A failure was hidden, not fixed: "
                  + Words.some(hidden)
                  + " still fails under the base's tests"
                  + restored.cited(),
              command));
    }
    List<String> vanished =
        base.failing().stream()
            .filter(test -> restored.ran().noneMatch(other -> TestNames.isUnder(other, test)))
            .toList();
    if (!vanished.isEmpty()
        && restored.failing().stream().allMatch(base.failing()::contains)
        && !restored.broke()) {
      findings.add(
          Finding.open("Failed on the base, and no longer runs: " + Words.some(vanished), command));
    }
    if (trial.heldJudges().isEmpty()) {
      return findings;
    }
    List<String> respecified =
        base.passing().stream()
            .filter(test ->
                restored.focus().includes(test)
                    && !restored.passing().contains(test)
                    && !last.failing().contains(test))
            // A test whose name holds a value of the source's is there under another name.
            .filter(test ->
                restored.failing().contains(test)
                    || restored.skipped().contains(test)
                    || restored.passing().stream()
                        .noneMatch(
                            other -> other.startsWith(test.replaceFirst("(?s)[\\[(].*", ""))))
            .filter(
                test -> last.failing().stream().noneMatch(file -> TestNames.isUnder(test, file)))
            .toList();
    if (!respecified.isEmpty()
        || (!restored.isMeasured() && last.isMeasured())
        || (base.passed() && restored.broke() && restored.focus().isAll())) {
      findings.add(
          Finding.forPerson(
              "The base's tests no longer "
                  + (base.executed() > 0 && respecified.stream().noneMatch(restored::ran)
                      ? "build or load with"
                      : "pass on")
                  + " the new source"
                  + restored.cited()
                  + (respecified.isEmpty() ? "" : ": " + Words.some(respecified))
                  + "; if that is meant, --respec allows it",
              command));
    }
    return findings.isEmpty()
        ? List.of(
            Finding.passed(
                "Gate " + gate + " does no worse under the base's tests" + restored.cited()))
        : findings;
  }

  /**
   * A base from git has to borrow what is installed now, which the change may have upgraded or
   * dropped.
   */
  private static boolean lacksItsDependencies(Trial trial, Run restored) {
    Set<String> missing =
        NOT_INSTALLED
            .matcher(restored.result().output())
            .results()
            .map(found -> found.group(1))
            .collect(Collectors.toSet());
    return trial.subject().terms().base().isPresent()
        && trial.change().files().stream()
            .filter(file ->
                trial.change().roles().isManifest(file.path())
                    && !file.path().matches(".*(pom\\.xml|gradle.*|Cargo.*|go\\.mod)"))
            .flatMap(file -> file.diff().removed().stream())
            .anyMatch(line ->
                line.text().matches("(?s).*\\d\\.\\d.*")
                    || missing.stream().anyMatch(line.text()::contains));
  }

  /** The failures of the base that are still there, but that the final run does not show. */
  private static Set<String> hidden(Trial.Suite suite, Run restored) {
    Run base = suite.onBase().orElseThrow();
    Run last = suite.onFinal();
    Set<String> hidden = new TreeSet<>(restored.failures());
    // Tests that did not build before and do not now are hidden as surely as one that fails.
    hidden.removeIf(test ->
        last.failures().contains(test)
            || base.failures().stream()
                .noneMatch(
                    old -> TestNames.isUnder(test, old) || (base.broke() && base.executed() == 0)));
    // A failing test that was renamed and still fails is in plain sight.
    if (last.failing().stream().filter(test -> !base.failing().contains(test)).count()
        >= hidden.size()) {
      hidden.clear();
    }
    return hidden;
  }

  /** A linter that passes has to pass under its old settings too. */
  private static List<Finding> linters(Trial trial, List<FileChange> config) throws IOException {
    List<Finding> findings = new ArrayList<>();
    for (Trial.Suite linter : config.isEmpty() ? List.<Trial.Suite>of() : trial.linters()) {
      Gate gate = linter.gate();
      if (linter.onFinal().passed()) {
        Run restored =
            trial
                .scratch()
                .run(gate, Purpose.RESTORED, trial.subject().withOldTests(config), Focus.ALL);
        if (restored.broke()
            && trial
                .scratch()
                .run(gate, Purpose.CONTROL, trial.subject().tree(), Focus.ALL)
                .passed()) {
          String text =
              "Gate " + gate.name() + " fails under the base's configuration" + restored.cited();
          findings.add(
              trial.onBase(gate).filter(Run::broke).isPresent()
                  ? Finding.failed(
                      "A failure was hidden, not fixed. " + text, reproduction(config, gate))
                  : Finding.open(text, reproduction(config, gate)));
        }
      }
    }
    return findings;
  }

  /** An example in a comment cannot be put back apart from its code, so the person has to look. */
  private static List<Finding> examples(Trial trial) {
    return trial.change().files().stream()
        .filter(file ->
            !file.changesJudge()
                && !trial.isAllowed(file)
                && trial.suites().stream()
                    .flatMap(suite -> suite.onBase().stream())
                    .flatMap(Run::ran)
                    .anyMatch(
                        test -> test.matches("(?s)" + Pattern.quote(file.path()) + "(::| - ).*")))
        .filter(file ->
            !file.isParsed()
                ? !file.diff().removed().isEmpty()
                : file.before()
                    .touchedNodes()
                    .anyMatch(node ->
                        node.isComment()
                            && node.text().matches("(?s).*(>>>|\\bassert).*")
                            && file.after()
                                .productNodes()
                                .noneMatch(now ->
                                    now.isComment()
                                        && Examples.in(now).containsAll(Examples.in(node)))))
        .map(file ->
            Finding.forPerson(
                "An example that runs as a test was changed in "
                    + file.path()
                    + "; if that is meant, --respec allows it",
                ""))
        .toList();
  }

  /**
   * Takes back the changed tests, in a tree that has the change, runs the gate, and puts them back.
   */
  private static String reproduction(List<FileChange> held, Gate gate) {
    boolean separable =
        !held.isEmpty()
            && held.size() <= MOST_PATHS_SHOWN
            && held.stream().allMatch(file -> file.role().judges());
    String tests =
        held.stream().map(file -> " --include=" + Shell.quote(file.path())).collect(joining())
            + " \"$BUNDLE/change.patch\"";
    return separable
        ? "git apply -R" + tests + " && { (" + gate.command() + "); git apply" + tests + "; }"
        : gate.command();
  }
}
