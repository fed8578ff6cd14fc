package dev.assay.gate.report;

import dev.assay.ledger.TestResult;
import dev.assay.verify.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The line that Rust's test harness writes for each test; stable Rust has no other report. Each
 * binary has to account for every test that it announced. Its closing summary is not read.
 */
final class Libtest {
  private static final Pattern BINARY =
      Pattern.compile("\\s+Running .*[/\\\\](\\w+)-\\p{XDigit}+\\)?");
  private static final Pattern ANNOUNCED = Pattern.compile("running (\\d{1,9}) tests?");
  private static final Pattern RESULT =
      Pattern.compile(
          "test (.+?)(?: \\(line \\d+\\))?(?: - (?:should panic|compile(?: fail)?))? \\.\\.\\."
              + " (ok|FAILED|ignored)\\b.*");
  private static final Pattern OUTPUT_OF =
      Pattern.compile("---- (.+?)(?: \\(line \\d+\\))? stdout ----");

  private Libtest() {}

  static List<TestResult> read(BufferedReader in) throws IOException {
    List<TestResult> tests = new ArrayList<>();
    Map<String, StringBuilder> messages = new HashMap<>();
    StringBuilder message = new StringBuilder();
    String binary = "";
    long awaited = 0;
    for (String line; (line = in.readLine()) != null; ) {
      TestFormat.requireRoomFor(Math.max(tests.size(), messages.size()));
      Matcher result = RESULT.matcher(line);
      Matcher started = BINARY.matcher(line);
      Matcher announced = ANNOUNCED.matcher(line);
      Matcher outputOf = OUTPUT_OF.matcher(line);
      if (awaited > 0 && result.matches()) {
        awaited--;
        tests.add(
            new TestResult(
                binary + result.group(1),
                switch (result.group(2)) {
                  case "ok" -> TestResult.Outcome.PASSED;
                  case "ignored" -> TestResult.Outcome.SKIPPED;
                  default -> TestResult.Outcome.FAILED;
                },
                ""));
      } else if (started.matches() || line.strip().startsWith("Doc-tests ")) {
        binary = started.matches() ? started.group(1) + "::" : "";
      } else if (announced.matches()) {
        awaited += Integer.parseInt(announced.group(1));
      } else if (outputOf.matches() || line.equals("failures:")) {
        message = new StringBuilder();
        messages.put(outputOf.matches() ? binary + outputOf.group(1) : "", message);
      } else if (message.length() < TestFormat.LONGEST_MESSAGE) {
        message.append(line).append('\n');
      }
    }
    if (awaited > 0) {
      throw new ReportException(Words.count(awaited, "test") + " started and never ended");
    }
    return tests.stream()
        .map(test ->
            test.outcome() == TestResult.Outcome.FAILED
                ? new TestResult(
                    test.id(),
                    test.outcome(),
                    messages.getOrDefault(test.id(), new StringBuilder()).toString().strip())
                : test)
        .toList();
  }
}
