package dev.assay.gate.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Jsons;
import dev.assay.ledger.TestResult;
import dev.assay.testing.Harness;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;

/** The input is a test report, which every format reads. */
class ReportFuzzTest extends Harness {
  @Override
  protected void check(byte[] input) throws IOException {
    String text = text(input);
    for (TestFormat format : TestFormat.values()) {
      Optional<List<TestResult>> tests = read(format, input);
      if (isSavedOnUnix(input) && !text.contains("\0") && !text.contains("encoding")) {
        assertThat(read(format, savedOnWindows(input))).as("%s with CRLF", format).isEqualTo(tests);
      }
      if (tests.isPresent() && showsAFailure(format, text)) {
        assertThat(tests.get())
            .as("a failure in %s", format)
            .anyMatch(test -> test.outcome() == TestResult.Outcome.FAILED);
      }
    }
  }

  /** By other means than the product's. It may miss a failure, but makes none up. */
  private static boolean showsAFailure(TestFormat format, String text) {
    return switch (format) {
      case JUNIT -> has(text, "testcase > failure, testcase > error", "failure|error");
      case TRX -> has(text, "UnitTestResult[outcome=Failed]", "UnitTestResult");
      case TAP -> text.lines().anyMatch(line -> line.matches("not ok( [^#]*)?"));
      case GO ->
          text.lines()
              .filter(line -> line.startsWith("{"))
              .flatMap(line -> Jsons.parse(line).stream())
              .anyMatch(event -> event.path("Action").asString().equals("fail"));
      case LIBTEST -> text.matches("(?s)running [1-9] tests?\ntest \\w+ \\.\\.\\. FAILED\n.*");
      case RESULT_LINES ->
          text.lines()
              .flatMap(line -> Jsons.parse(line).stream())
              .takeWhile(line -> !line.has("end"))
              .anyMatch(line -> line.path("outcome").asString().equals("failed"));
    };
  }

  /** jsoup's selectors ignore case, and it reads declarations loosely. */
  private static boolean has(String xml, String selector, String names) {
    return !xml.matches("(?s).+<[!?].*|<!.*")
        && Jsoup.parse(xml, Parser.xmlParser()).select(selector).stream()
            .anyMatch(found ->
                found.tagName().matches(names)
                    && found.parent().tagName().matches("testcase|Results"));
  }

  private static Optional<List<TestResult>> read(TestFormat format, byte[] report)
      throws IOException {
    try {
      return Optional.of(format.read(new ByteArrayInputStream(report)));
    } catch (ReportException _) {
      return Optional.empty();
    }
  }
}
