package dev.assay.gate.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Outcome;
import dev.assay.verify.GateStatus;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  private static final String BYSTANDERS =
      """
        const err = new Error(message);
      \u001b(B     type Error = CapacityError<&'a str>;
            return Err(borsh::io::Error::new(
      ✔ rejects with the error that it is given
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Error: Cannot find module 'typescript'",
        "TypeError: sum is not a function",
        "error[E0425]: cannot find value `x` in this scope",
        "[ERROR] Area.java:[5,12] cannot find symbol",
        "sum.ts(5,25): error TS2304: Cannot find name 'x'.",
        "3:7  error  Redundant double negation"
      })
  void aFailureIsSummedUpByItsErrorAndNotByTheWord(String error) {
    String output = BYSTANDERS + "\u001b[31m" + error + "\u001b(B\u001b[m\n";
    assertThat(
            Reading.without(new Outcome(Outcome.Ending.EXITED, 1, output, 0), "")
                .standing(new Report(Report.EXIT_CODE, "", ""))
                .summary())
        .isEqualTo("exit 1, " + error);
  }

  @ParameterizedTest
  @CsvSource({"passed, FAILED", "failed with message:, NOT_RUN"})
  void onlyAVersionRuleThatFailedKeepsMavenFromStarting(String rule, GateStatus status) {
    String output =
        "[INFO] Rule 0: org.apache.maven.enforcer.rules.version.RequireJavaVersion "
            + rule
            + "\n[ERROR] Area.java:[5,12] cannot find symbol\n";
    assertThat(
            Reading.without(new Outcome(Outcome.Ending.EXITED, 1, output, 0), "")
                .standing(new Report("surefire", "", ""))
                .status())
        .isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          gradle | > Task :core:jacocoTestReport | false
          gradle | > Could not resolve all files for configuration ':jacocoAgent'. | true
          go | parse_test.go:9: recover: index out of range | false
          go | go: no such tool "covdata" | true
          """)
  void aFailureIsPutDownToCoverageOnlyIfItSaysSo(String report, String line, boolean isCoverage) {
    assertThat(Report.says(new Report(report, "", "").coverage(), "\n" + line + "\n"))
        .isEqualTo(isCoverage);
  }
}
