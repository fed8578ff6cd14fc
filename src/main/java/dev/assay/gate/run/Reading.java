package dev.assay.gate.run;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.assay.exec.Outcome;
import dev.assay.gate.report.Coverage;
import dev.assay.ledger.TestResult;
import dev.assay.verify.GateStatus;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one execution of a gate's command showed.
 *
 * @param problem why there are no tests, if there should be
 */
record Reading(
    Outcome outcome, List<TestResult> tests, String problem, Optional<Coverage> coverage) {
  private static final Set<Integer> COULD_NOT_START = Set.of(126, 127);
  private static final Pattern NO_FOLDER = Pattern.compile("\\S*bash: line \\d+: cd: .*\\R");
  // As tools mark an error, and not as the word stands in source or in a test's name.
  private static final Pattern ERROR_LINE =
      Pattern.compile(
          "(?im)^.{0,120}(?:error(?::(?!:)|[\\[\\]]|\\h\\h| TS\\d)|unhandled error ).*?\\S.*");

  /** How the run ended, and that in a few words. */
  record Standing(GateStatus status, String summary) {}

  static Reading without(Outcome outcome, String problem) {
    return new Reading(outcome, List.of(), problem, Optional.empty());
  }

  Standing standing(Report report) {
    Map<TestResult.Outcome, Long> counts =
        tests.stream().collect(groupingBy(TestResult::outcome, TreeMap::new, counting()));
    String counted =
        counts.entrySet().stream()
            .map(count -> count.getValue() + " " + Words.of(count.getKey()))
            .collect(joining(", "));
    String exit = "exit " + outcome.exitCode();
    if (outcome.ending() == Outcome.Ending.TIMED_OUT) {
      return new Standing(GateStatus.TIMED_OUT, "ended after " + outcome.millis() / 1000 + " s");
    } else if (outcome.ending() == Outcome.Ending.CANCELLED) {
      return new Standing(GateStatus.NOT_RUN, problem);
    } else if (counts.containsKey(TestResult.Outcome.FAILED)) {
      return new Standing(GateStatus.FAILED, counted);
    } else if (counts.isEmpty()
        && !outcome.succeeded()
        && (COULD_NOT_START.contains(outcome.exitCode())
            || NO_FOLDER.matcher(outcome.output()).matches()
            || Report.says(report.table(), outcome.output()))) {
      return new Standing(
          GateStatus.NOT_RUN, "it could not start: " + firstError().orElse(lastLine()));
    } else if (report.format().isPresent()
        && !counts.containsKey(TestResult.Outcome.PASSED)
        && (outcome.succeeded() || report.table().count("empty_exit", -1) == outcome.exitCode())) {
      return new Standing(GateStatus.NOT_RUN, problem.isEmpty() ? "it ran no tests" : problem);
    } else if (outcome.succeeded()) {
      return new Standing(GateStatus.PASSED, counted.isEmpty() ? exit : counted);
    }
    // A runner that reports no test has failed before any, and its last words say why.
    boolean isSilent = report.format().isPresent() && tests.isEmpty() && problem.isEmpty();
    return new Standing(
        GateStatus.FAILED,
        Stream.of(exit, counted, firstError().orElse(isSilent ? lastLine() : problem))
            .filter(part -> !part.isEmpty())
            .collect(joining(", ")));
  }

  private Optional<String> firstError() {
    return ERROR_LINE
        .matcher(Printable.withoutColour(outcome.output()))
        .results()
        .map(MatchResult::group)
        .filter(line -> !line.contains("COMPILATION ERROR"))
        .findFirst()
        .map(Reading::brief);
  }

  private String lastLine() {
    return brief(outcome.output().strip().lines().reduce("", (_, last) -> last));
  }

  private static String brief(String line) {
    String plain = Printable.line(line).strip();
    return plain.length() > 200 ? plain.substring(0, plain.lastIndexOf(' ', 200) + 1) + "…" : plain;
  }
}
