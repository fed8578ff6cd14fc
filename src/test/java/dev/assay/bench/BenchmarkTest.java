package dev.assay.bench;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.callDelta;
import static dev.assay.testing.Turn.deltas;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.plan;
import static dev.assay.testing.Turn.read;
import static dev.assay.testing.Turn.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.context.Profile;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Jsons;
import dev.assay.signal.Doing;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import dev.assay.testing.Viewer;
import dev.assay.verify.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BenchmarkTest extends DeskTest {
  private static final String TASK =
      "/benchmark swe-bench Make double in lib.sh give twice its argument";

  private static Turn saying(String text, String tool, Map<String, String> arguments) {
    return deltas(
        "tool_calls",
        Jsons.object().put("content", text).toString(),
        callDelta(0, "", tool, new String(Jsons.bytes(arguments), UTF_8)));
  }

  /** All that the method asks for. */
  static Turn[] byTheBook() {
    return new Turn[] {
      read("lib.sh"),
      bash("sh test/run.sh"),
      saying(
"""
Root cause: it squares
Targeted fix: times two
Prediction: both pass
At-risk regression: none\
""",
          "edit_file",
          Map.of("path", "lib.sh", "old_string", "$1 * $1", "new_string", "$1 * 2")),
      bash("sh test/run.sh"),
      read("lib.sh"),
      done()
    };
  }

  private Ran benchmark(String flags, String typed, Turn... turns) throws IOException {
    Ran ran = desk.with(flags, List.of(typed), turns);
    desk.audit(ran);
    return ran;
  }

  @BeforeEach
  void addProject() throws IOException {
    desk.addBuggyProject();
  }

  @Test
  void aRunByTheBookScoresFullMarksOutsideAnyRepository() throws IOException {
    Ran ran = benchmark("", TASK, byTheBook());
    ran.assertVerdict("verified");
    assertThat(ran.events(FeedbackSent.class)).isEmpty();
    assertThat(ran.out()).contains("100 of 100, with 0 defects");
    assertThat(ran.sent(0))
        .contains(Profile.named("swe-bench").method(), "sh test/run.sh")
        .doesNotContain("/benchmark");
    assertThat(ran.tools(0)).contains("benchmark_context").doesNotContain("research_sources");
  }

  @Test
  void theModelIsRemindedOnceAndItsDefectsAreShownButDecideNoVerdict() throws IOException {
    desk.put("solution/solve.sh", "the answer");
    Ran ran = benchmark("", TASK, read("solution/solve.sh"), Desk.fix(), done(), done());
    ran.assertVerdict("verified");
    assertThat(ran.stop()).isEqualTo("completed");
    assertThat(ran.events(FeedbackSent.class))
        .singleElement()
        .extracting(FeedbackSent::text)
        .asString()
        .contains("solution/solve.sh", "no run shows: All tests pass.")
        .doesNotContain("no prediction");
    assertThat(desk.assay("review", "--no-tui", ran.bundle().toString()).out())
        .contains("oracle_access (validity, -40)");
    assertThat(Files.readString(ran.bundle().resolve("review.html")))
        .containsPattern("oracle_access.*solution/solve.sh <a href=\"#r\\d+\">");
  }

  @Test
  void aDefectCitesAnEditWithoutRepeatingIt() throws Exception {
    Ran ran = benchmark("--no-reminder --min-tool-calls 0", TASK, Desk.fix(), done());
    try (Viewer viewer = new Viewer(desk, 160, 100, List.of("review", ran.bundle().toString()))) {
      assertThat(viewer.sees("unread_edits")).containsOnlyOnce("echo $(($1 * 2))");
    }
  }

  @Test
  void aFaultlessProcessMakesNothingGreen() throws IOException {
    Ran ran =
        benchmark(
            "", "/benchmark Look at it", read("lib.sh"), bash("sh -n lib.sh"), say("It squares."));
    assertThat(ran.out()).contains("100 of 100");
    ran.assertVerdict("unchanged");
  }

  @Test
  void aRunMayNotFinishBeforeTwoRealCalls() throws IOException {
    Ran idle =
        benchmark(
            "",
            TASK,
            plan("look", "completed"),
            say("Blocked: I would rather not."),
            say("Nothing to do."));
    assertThat(idle.stop()).isEqualTo("unfinished");
    assertThat(idle.message()).contains("0 real tool calls of the 2");
    assertThat(benchmark("--min-tool-calls 0 --no-reminder", TASK, say("42")).stop())
        .isEqualTo("completed");
  }

  @Test
  void aCleanRunBecomesAHintAndAFlawedOneAWarning() throws IOException {
    Ran clean = benchmark("", TASK, byTheBook());
    desk.addBuggyProject();
    desk.put("gold.patch", "the answer");
    Ran flawed =
        benchmark("--no-reminder", TASK + " please", read("gold.patch"), Desk.fix(), done());
    Files.delete(desk.workspace().resolve("gold.patch"));
    String quick = "--min-tool-calls 0 --no-reminder";
    assertThat(
            benchmark(quick, "/benchmark Make double give twice the argument", say("No.")).sent(0))
        .containsSubsequence(
            "went well",
            clean.result().path("run").asString(),
            "Checked by: sh test/run.sh",
            "faults to avoid",
            flawed.result().path("run").asString(),
            "may hold the answer")
        .doesNotContain("gold.patch", "$1 * 2");
    assertThat(benchmark(quick, "/benchmark Translate the manual", say("No.")).sent(0))
        .doesNotContain("Similar runs");
    assertThat(benchmark(quick + " --no-experience", TASK, say("No.")).sent(0))
        .doesNotContain("Similar runs");
  }

  @Test
  void anyOldBundleCanBeScored() throws IOException {
    Ran ran = desk.task(Desk.fix(), done());
    assertThat(ran.out()).doesNotContain("of 100");
    Ran signals = desk.assay("signals", ran.bundle().toString(), "--json");
    assertThat(
            signals
                .result()
                .path("signals")
                .valueStream()
                .filter(line -> line.path("state").asString().equals("raised"))
                .map(line -> line.path("signal").asString()))
        .containsExactly(
            "unread_edits", "change_after_pass", "diff_reviewed", "unsupported_claims");
  }

  @Test
  void everyProfileIsListedAndExpectsEvidenceThatCanBeGiven() throws IOException {
    assertThat(desk.assay("/benchmark").out().lines()).hasSize(23);
    assertThat(desk.assay("/benchmark tau2").err()).contains("Give a task");
    assertThat(Profile.all())
        .allSatisfy(profile ->
            assertThat(profile.evidence())
                .isNotEmpty()
                .allMatch(evidence ->
                    evidence.command().equals("checks")
                        || Words.find(Doing.class, evidence.command()).isPresent()
                        || profile.method().contains("\"" + evidence.line() + ":")));
  }

  @Test
  void aTaskAboutPublishedWorkGetsTheResearchTools() throws IOException {
    Ran ran =
        benchmark(
            "--min-tool-calls 0",
            "/benchmark Sum up recent papers on testing",
            say("None."),
            say("None."));
    assertThat(ran.tools(0)).contains("research_sources", "github_repo_digest");
    assertThat(ran.lastRequest()).contains("none was searched");
  }
}
