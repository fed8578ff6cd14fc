package dev.assay.cli;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.patch;
import static dev.assay.testing.Turn.read;
import static dev.assay.testing.Turn.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import dev.assay.exec.Shell;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input past the limits of docs/limits.md, brought to the packaged program on a small heap. */
class LimitsIT extends DeskTest {
  private static final String TASK = "assay $model --perm yolo --attempts 1 --json Mend";

  /** The script has {@code assay}, the flags in {@code $model}, and {@code huge FILE} for 1 GiB. */
  private Ran capped(String script, Turn... turns) throws IOException {
    try (ModelServer server = new ModelServer(List.of(turns))) {
      server.answerAsidesWith(say("Notes."));
      String prelude =
          """
          assay() { JDK_JAVA_OPTIONS=-Xmx256m %s "$@"; }
          huge() { dd if=/dev/null of="$1" bs=1 seek=1073741824 2>/dev/null; }
          model='%s'
          """
              .formatted(
                  Shell.quote(System.getProperty("assay.program", "")),
                  String.join(" ", server.flags()));
      Programs.Printed printed =
          Programs.run(
              new Programs(desk.environment())
                  .builder(List.of("bash", "-c", prelude + script))
                  .directory(desk.workspace().toFile()),
              new byte[0],
              Duration.ofMinutes(2));
      assertThat(printed.errors()).contains("Picked up JDK_JAVA_OPTIONS: -Xmx256m");
      assertThat(printed.text() + printed.errors())
          .doesNotContain("OutOfMemoryError", "StackOverflowError");
      return new Ran(printed.exitCode(), printed.text(), printed.errors(), server.requests());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          yes | assay $model => Standard input is larger than 4 MiB
          seq 10001 | assay $model => over 10,000 lines
          yes | assay $model solve - => larger than 16 MiB
          yes | assay $model parallel --tasks - => over 256 tasks or 1 MiB
          yes | assay audit --diff-stdin => larger than 64 MiB
          huge assay.toml; assay $model Mend => assay.toml is larger than 1 MiB
          (printf 'a = '; printf '[%.0s' $(seq 50000)) > assay.toml; assay $model Mend => nesting depth
          huge .gitignore; assay gates => .gitignore is larger than 4 MiB
          assay $model --allowed-files '*a*a*a*a*a*a*a*a*' Mend => over 1,000 characters or 8 wildcards
          mkdir b; huge b/SHA256SUMS; assay verify b => SHA256SUMS is larger than 64 MiB
          """)
  void whatThePersonHandsOverIsRefusedBeforeAnythingIsSent(String script, String refusal)
      throws IOException {
    Ran ran = capped(script);
    assertThat(ran.out() + ran.err()).contains(refusal);
    assertThat(ran.exit()).isNotZero();
    assertThat(ran.requests()).isEmpty();
  }

  @Test
  void aReplyThatIsTooLongEndsTheRunWithoutARetry() throws IOException {
    Ran ran = capped(TASK, say("word ".repeat(3_400_000)));
    assertThat(ran.message()).contains("reply is longer than 16 MiB");
    assertThat(ran.requests()).hasSize(1);
  }

  @Test
  void aStreamThatNeverEndsItsLineEndsTheRun() throws IOException {
    assertThat(capped(TASK, Turn.stream("data: " + "x".repeat(32 << 20))).message())
        .contains("A line of the model's stream is longer than 32 MiB");
  }

  @Test
  void aCallPastALimitIsAnsweredAndTheRunGoesOn() throws IOException {
    desk.put("a.txt", "a\n".repeat(20_000));
    desk.put(".gitignore", "*.log\n");
    desk.settings("permissions.deny = ['curl']");
    Ran ran =
        capped(
            "huge a.log; " + TASK,
            Turn.deltas("tool_calls", Turn.callDelta(0, "", "bash", "{\"a\":".repeat(50_000))),
            read("a/".repeat(2049)),
            bash("yes | head -c 300000000"),
            patch("--- a/a.txt\n+++ b/a.txt\n" + "@@\n-a\n+b\n".repeat(2001)),
            edit("a.log", "a", "b"),
            read("a.txt"),
            call(
                "edit_file",
                Map.of(
                    "path",
                    "a.txt",
                    "old_string",
                    "a",
                    "new_string",
                    "b".repeat(100_000),
                    "replace_all",
                    true)),
            bash("echo " + "a".repeat(200_000)),
            done());
    assertThat(String.join("\n", ran.outputs()))
        .contains(
            "The arguments are not a JSON object",
            "The path is longer than 4,096 characters",
            "bytes dropped",
            "The patch has over 2,000 hunks",
            "a.log is not an ordinary file of at most 16 MiB",
            "The file would be larger than 16 MiB");
    assertThat(ran.denials()).singleElement().asString().contains("held against the deny rules");
    assertThat(ran.stop()).isEqualTo("completed");
    assertThat(desk.text("a.txt")).doesNotContain("b");
  }

  @Test
  void aGateWhoseReportIsPastALimitHasNotPassed() throws IOException {
    desk.put(
        "assay.toml",
        """
        [gates.many]
        command = "(echo '<a>'; yes '<testcase name=\\"t\\"/>' | head -n 3000000) > $ASSAY_REPORT"
        report = "junit"
        [gates.wide]
        command = "dd if=/dev/null of=$ASSAY_OUT/wide bs=1 seek=250000000"
        report = "tap:{out}/wide"
        [gates.text]
        command = "(echo '<a><testcase><failure>'; yes 'at a line' | head -c 200000000) > $ASSAY_REPORT"
        report = "junit"
        """);
    Ran ran = capped("assay gates --json");
    assertThat(ran.reasons())
        .contains(
            "over 500,000 tests",
            "a line is longer than 16 MiB",
            "a message is longer than 16 MiB");
    assertThat(ran.exit()).isNotZero();
  }
}
