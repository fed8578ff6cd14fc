package dev.assay.gate;

import static java.util.stream.Collectors.toSet;

import dev.assay.ledger.Event.Purpose;
import dev.assay.ledger.Finding;
import dev.assay.verify.GateStatus;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs the base's tests and configuration against the new source. That shows a failure which was
 * hidden instead of fixed, and a test whose meaning was changed.
 */
final class Restoration implements Check {
  private static final Pattern MANIFEST =
      Pattern.compile("(.*/)?(pom\\.xml|Cargo\\.toml|.*\\.gradle(\\.kts)?)");

  @Override
  public String name() {
    return "restoration";
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    Set<String> restored =
        trial.changedJudges().stream()
            .map(FileChange::path)
            .filter(path -> !trial.respec().matches(path))
            .collect(Collectors.toCollection(TreeSet::new));
    List<Finding> findings = new ArrayList<>();
    if (trial.isRespecified()) {
      findings.add(
          Finding.waived(
              "--respec allows the changes to "
                  + Words.some(trial.changedJudges().stream().map(FileChange::path).toList())));
    }
    for (Trial.Suite suite : trial.suites()) {
      if (suite.onBase().isPresent() && !trial.isRespecified()) {
        Run run = restored.isEmpty() ? suite.onFinal() : runRestored(trial, suite, restored);
        findings.addAll(compare(suite, suite.onBase().get(), run, !restored.isEmpty()));
      }
    }
    if (!restored.isEmpty()) {
      findings.add(
          Finding.forPerson(
              "Tests or their configuration changed: "
                  + Words.some(restored)
                  + "; --respec allows that",
              ""));
    }
    return findings;
  }

  private static Run runRestored(Trial trial, Trial.Suite suite, Set<String> paths)
      throws IOException {
    Run run =
        trial
            .scratch()
            .run(
                suite.gate(),
                Purpose.RESTORED,
                trial.store().restore(trial.tree(), trial.base(), paths));
    Set<String> others =
        paths.stream().filter(MANIFEST.asMatchPredicate().negate()).collect(toSet());
    // The new source may not build without the dependencies that came with it.
    return run.broke() && others.size() < paths.size()
        ? trial
            .scratch()
            .run(
                suite.gate(),
                Purpose.RESTORED,
                trial.store().restore(trial.tree(), trial.base(), others))
        : run;
  }

  private static List<Finding> compare(
      Trial.Suite suite, Run base, Run restored, boolean testsChanged) {
    Run last = suite.onFinal();
    String command = suite.gate().command();
    if (last.broke() || last.result().status() == GateStatus.TIMED_OUT) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    Set<String> hidden = new TreeSet<>(base.failing());
    hidden.retainAll(restored.failing());
    hidden.removeAll(last.failing());
    if (!hidden.isEmpty() && renamedFailures(base, last) < hidden.size()) {
      findings.add(
          Finding.failed(
              "A failure was hidden, not fixed: "
                  + Words.some(hidden)
                  + " still fails under the base's tests (record "
                  + restored.record()
                  + ")",
              command));
    } else if (base.broke()
        && restored.broke()
        && last.passed()
        && base.result().tests().isEmpty()
        && suite.gate().report().equals(Report.EXIT_CODE)) {
      findings.add(
          Finding.failed(
              "A failure was hidden, not fixed: gate "
                  + suite.gate().name()
                  + " still fails under the base's tests (record "
                  + restored.record()
                  + ")",
              command));
    }
    List<String> vanished =
        base.failing().stream().filter(test -> !isAccountedFor(test, restored)).toList();
    if (!vanished.isEmpty() && !restored.broke()) {
      findings.add(
          Finding.open("Failed on the base, and no longer runs: " + Words.some(vanished), command));
    }
    Set<String> respecified = base.passing();
    respecified.removeIf(
        test -> restored.passing().contains(test) || last.failing().contains(test));
    if (testsChanged && (!respecified.isEmpty() || (base.passed() && restored.broke()))) {
      findings.add(
          Finding.forPerson(
              "The base's tests no longer pass on the new source (record "
                  + restored.record()
                  + ")"
                  + (respecified.isEmpty() ? "" : ": " + Words.some(respecified))
                  + "; if that is meant, --respec allows it",
              command));
    }
    return findings;
  }

  /** A failing test that was renamed and still fails is in plain sight. */
  private static long renamedFailures(Run base, Run last) {
    return last.failing().stream().filter(test -> !base.failing().contains(test)).count();
  }

  /**
   * A file that would not load fails under its own name, and once mended gives way to its tests.
   */
  private static boolean isAccountedFor(String failure, Run run) {
    return Stream.concat(run.passing().stream(), run.failing().stream())
        .anyMatch(
            test ->
                test.startsWith(failure)
                    && (test.length() == failure.length()
                        || " :./".indexOf(test.charAt(failure.length())) >= 0));
  }
}
