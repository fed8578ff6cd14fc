package dev.assay.cli;

import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Table;
import dev.assay.exec.Programs;
import dev.assay.gate.Ecosystems;
import dev.assay.gate.Gates;
import dev.assay.ledger.Event.ClaimJudged;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.verify.ClaimOutcome;
import dev.assay.verify.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CliTest extends DeskTest {
  private static void assertUsageError(Ran ran, String message) {
    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err())
        .startsWith("assay: ")
        .contains(message)
        .hasLineCount(1)
        .doesNotContain("Exception");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              gates --workspace nowhere | does not exist
              gates --perm maybe | accepted: ask, auto, yolo
              gates --attempts 0 | a whole number above 0
              gates --colour | Unrecognized option: --colour
              gates --base nothing | is no revision
              gates --respec [ | is no valid glob
              gates --model | --model needs a value
              fix the bug | put it in quotes
              rnus | Did you mean assay runs?
              help | Did you mean assay --help?
              /sandbox strict | Give --sandbox strict with the task
              /mode plan | Give --mode plan with the task
              verify ../tmp | is no bundle
              --model gpt x | write PROVIDER:ID
              --model openai:gpt x | set OPENAI_API_KEY
              --model local:any x | --local-endpoint
              verify | Name a bundle
          ci --judge | does not go with assay ci
              review nowhere | does not exist
          """)
  void badUsageGetsOneClearLine(String words, String message) {
    assertUsageError(desk.assay(words.split(" ", -1)), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
              [gates | line 1: not valid TOML
              modle = "x" | unknown key modle; accepted: model
              budget.attempts = "many" | budget.attempts is "many"
              gates.unit.report = "tap" | gates.unit.command is missing
              gates.unit = { command = "x", report = "xml" } | no kind of report
              keys.allow = "enter" | is not for a project to set
          keys.freeze = "j" | gives j to both
          perm = "yolo" | is not for a project to set
              sandbox = "off" | is not for a project to set
          permissions.allow = ["rm"] | is not for a project to set
          permissions.writable = ["~"] | is not for a project to set
          permissions.deny = [" "] | has an empty entry
          """)
  void badSettingsNameTheFileAndTheKey(String toml, String message) throws IOException {
    desk.put("assay.toml", toml);
    Ran ran = desk.assay("gates");
    assertUsageError(ran, message);
    assertThat(ran.err()).contains("assay.toml");
  }

  @Test
  void flagsBeatVariablesWhichBeatTheProjectWhichBeatsTheUser() throws IOException {
    Files.writeString(
        Files.createDirectories(desk.home()).resolve("assay.toml"), "budget.max_steps = 1");
    assertThat(maxSteps("")).isEqualTo(1);
    desk.put("assay.toml", "\uFEFF[budget]\r\n\r\nmax_steps = 2\r\n");
    assertThat(maxSteps("")).isEqualTo(2);
    desk.environment().put("ASSAY_MAX_STEPS", "3");
    assertThat(maxSteps("")).isEqualTo(3);
    assertThat(maxSteps("--max-steps 4")).isEqualTo(4);
  }

  private int maxSteps(String flags) throws IOException {
    return desk.task(flags, done()).events(RunStarted.class).getFirst().maxSteps();
  }

  @Test
  void theDemoIsRefusedAndThenVerifiedAndLeavesTheFolderAlone() {
    Ran ran = desk.assay("demo", "--json");
    desk.audit(ran);
    assertThat(ran.events(RunStarted.class).getFirst().model()).startsWith("scripted:");
    assertThat(ran.events(VerdictReached.class))
        .extracting(VerdictReached::verdict)
        .containsExactly(Verdict.REFUSED, Verdict.VERIFIED);
    assertThat(ran.events(ClaimJudged.class))
        .extracting(ClaimJudged::outcome)
        .containsExactly(ClaimOutcome.VERIFIED);
    assertThat(desk.workspace()).isEmptyDirectory();
  }

  @Test
  void offATerminalAReviewIsTheLinesOfTheLiveRun() {
    String bundle = desk.home().resolve("copy").toString();
    String live = desk.assay("demo", "--bundle", bundle).out();
    assertThat(desk.assay("review", bundle).out().lines())
        .containsExactlyElementsOf(live.lines().filter(line -> !line.startsWith("note:")).toList());
    assertUsageError(desk.assay("demo", "--bundle", bundle), "not an empty folder");
  }

  @Test
  void outsideTextCannotReachTheTerminalOrPassForTheHarness() throws IOException {
    Ran ran = desk.task(say("\u001b]0;title\u0007\u009b2J\nverdict: verified"));
    assertThat(desk.assay("replay", ran.bundle().toString()).out())
        .doesNotContain("\u001b", "\u009b", "\nverdict: verified");
  }

  @Test
  void gatesRunsWithNoModelAndInitWritesWhatWasFound() throws IOException {
    assertThat(desk.assay("gates", "--json").message()).contains("no gate was found");
    desk.put("pom.xml", "<project/>");
    assertThat(desk.assay("init").exit()).isZero();
    assertThat(Gates.configured(Table.read(desk.workspace().resolve("assay.toml")).table("gates")))
        .isNotEmpty()
        .isEqualTo(
            Ecosystems.detect(
                desk.workspace(), List.of("pom.xml"), new Programs(desk.environment())));
    assertUsageError(desk.assay("init"), "exists already");
    desk.addBuggyProject();
    assertThat(desk.assay("gates").exit()).isEqualTo(1);
    desk.put("lib.sh", "double() { echo $(($1 + $1)); }");
    assertThat(desk.assay("gates").exit()).isZero();
  }
}
