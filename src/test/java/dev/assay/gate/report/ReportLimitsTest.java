package dev.assay.gate.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.ledger.TestResult;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reports that are too large, or that would say more than happened. */
class ReportLimitsTest {
  @TempDir private Path root;

  private static InputStream in(String report) {
    return new ByteArrayInputStream(report.getBytes(UTF_8));
  }

  private Coverage covered(CoverageFormat format, String report) throws IOException {
    Coverage coverage = new Coverage(root, "");
    format.read(in(report), coverage);
    return coverage;
  }

  @ParameterizedTest
  @CsvSource({
    "TAP, '', ok",
    "TRX, <a>, <UnitTestResult/>",
    "LIBTEST, running 500002 tests, test a ... ok"
  })
  void tooManyTestsAreRefusedWhileTheyAreRead(TestFormat format, String start, String test) {
    assertThatThrownBy(() -> format.read(in(start + "\n" + (test + "\n").repeat(500_002))))
        .isInstanceOf(ReportException.class)
        .hasMessage("it has over 500,000 tests");
  }

  @ParameterizedTest
  @CsvSource({"11, 4999999", "100001, 1"})
  void coverageOfTooManyLinesOrFilesIsRefused(int files, int line) {
    String report =
        IntStream.range(0, files)
            .mapToObj(file -> "SF:f" + file + "\nDA:" + line + ",1\nend_of_record\n")
            .collect(joining());
    assertThatThrownBy(() -> covered(CoverageFormat.LCOV, report))
        .isInstanceOf(ReportException.class)
        .hasMessage("it covers over 100,000 files or 50,000,000 lines");
  }

  @Test
  void aGoBlockCoversAllItsLinesAndALaterMissTakesNoneBack() throws IOException {
    Coverage.Lines lines =
        covered(CoverageFormat.GO, "mode: count\na.go:2.1,3.1 1 7\na.go:3.1,4.1 1 00\n")
            .of("a.go")
            .orElseThrow();
    assertThat(lines.runnable().stream()).containsExactly(2, 3, 4);
    assertThat(lines.ran().stream()).containsExactly(2, 3);
  }

  @Test
  void aLineWithNoCountHasNotRun() throws IOException {
    String report = "<class filename='a.py'><line number='1'/><line number='2' hits='3'/></class>";
    assertThat(covered(CoverageFormat.COBERTURA, report).of("a.py").orElseThrow().ran().stream())
        .containsExactly(2);
  }

  @Test
  void aGoPackageThatEndsFailsOnlyItsOwnUnendedTests() throws IOException {
    String report =
        """
        {"Action":"run","Package":"p","Test":"TestA"}
        {"Action":"run","Package":"p/q","Test":"TestB"}
        {"Action":"fail","Package":"p"}
        {"Action":"pass","Package":"p/q","Test":"TestB"}
        """;
    assertThat(TestFormat.GO.read(in(report)))
        .containsExactly(
            new TestResult("p::TestA", TestResult.Outcome.FAILED, ""),
            new TestResult("p/q::TestB", TestResult.Outcome.PASSED, ""));
  }

  @Test
  void announcedTestsDoNotWrapAroundToNone() {
    String report = "running 536870912 tests\n".repeat(8);
    assertThatThrownBy(() -> TestFormat.LIBTEST.read(in(report)))
        .isInstanceOf(ReportException.class);
  }

  @Test
  void whatTestsPrintedMayBeLongerThanATag() throws IOException {
    String text = "printed\n".repeat(2_200_000);
    String report =
        "<testcase name='a'><system-out>%s<![CDATA[%1$s]]></system-out></testcase>".formatted(text);
    assertThat(TestFormat.JUNIT.read(in(report))).hasSize(1);
    assertThatThrownBy(() -> TestFormat.JUNIT.read(in("<testcase name='" + text + "'/>")))
        .isInstanceOf(ReportException.class)
        .hasMessage("a tag or a message is longer than 16 MiB");
  }
}
