package dev.assay.gate.report;

import dev.assay.ledger.TestResult;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Test Anything Protocol, versions 12 to 14. Subtests count through their parent's line. */
final class Tap {
  private static final Pattern PLAN = Pattern.compile("1\\.\\.(\\d{1,9})\\b.*");
  private static final Pattern POINT =
      Pattern.compile(
          "(?s)(not )?ok\\b *+\\d*+ *+(?:- *+)?+(.*?)(?i:(?:(?<! ) ++)?(?<!\\\\)#"
              + " *+(skip|todo).*)?");

  private Tap() {}

  static List<TestResult> read(BufferedReader in) throws IOException {
    List<TestResult> tests = new ArrayList<>();
    long planned = -1;
    for (String line; (line = in.readLine()) != null; ) {
      TestFormat.requireRoomFor(tests.size());
      Matcher plan = PLAN.matcher(line);
      Matcher point = POINT.matcher(line);
      if (line.startsWith("Bail out!")) {
        throw new ReportException(line);
      } else if (plan.matches()) {
        planned = Math.max(0, planned) + Integer.parseInt(plan.group(1));
      } else if (point.matches()) {
        TestResult.Outcome outcome =
            point.group(3) != null
                ? TestResult.Outcome.SKIPPED
                : point.group(1) == null ? TestResult.Outcome.PASSED : TestResult.Outcome.FAILED;
        tests.add(
            new TestResult(
                point.group(2).isEmpty() ? "test " + (tests.size() + 1) : point.group(2),
                outcome,
                ""));
      } else if (!tests.isEmpty()
          && tests.getLast().outcome() == TestResult.Outcome.FAILED
          && line.matches("[# ].*")
          && tests.getLast().message().length() < TestFormat.LONGEST_MESSAGE) {
        TestResult failed = tests.removeLast();
        tests.add(
            new TestResult(
                failed.id(),
                failed.outcome(),
                (failed.message() + "\n" + line.replaceFirst("^#", "").strip()).strip()));
      }
    }
    if (planned != tests.size()) {
      throw new ReportException(
          planned < 0
              ? "it has no plan line, such as 1..3"
              : "it plans " + planned + " tests and has " + tests.size());
    }
    return tests;
  }
}
