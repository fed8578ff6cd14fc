package dev.assay.agent;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.CheckpointSaved;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Event.RunResumed;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Provenance;
import dev.assay.projection.Pace;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentTest extends DeskTest {
  private static Turn plan(String status) {
    return Turn.plan("Write it", status);
  }

  @Test
  void aFailureGoesBackToTheModelUntilItIsFixed() throws IOException {
    desk.addBuggyProject();
    Ran ran =
        desk.task(
            "--attempts 3",
            edit("lib.sh", "$1 * $1", "$1 + 3"),
            done(),
            edit("lib.sh", "$1 + 3", "$1 * 2"),
            done());
    assertThat(ran.events(FeedbackSent.class))
        .singleElement()
        .extracting(FeedbackSent::text)
        .asString()
        .contains("newly fails: double 2", "Blocked:");
    ran.assertVerdict("verified");
    assertThat(ran.exit()).isZero();
  }

  @Test
  void attemptsAreCappedAndTheChangeStays() throws IOException {
    desk.addBuggyProject();
    Ran ran =
        desk.task(
            "--attempts 2",
            edit("lib.sh", "$1 * $1", "7"),
            done(),
            edit("lib.sh", "7", "8"),
            done());
    assertThat(List.of(ran.stop(), ran.verdict(), ran.exit()))
        .containsExactly("needs_person", "refused", 1);
    assertThat(ran.requests()).hasSize(4);
    assertThat(desk.text("lib.sh")).contains("8");
  }

  @Test
  void sayingThatTestsPassChangesNothing() throws IOException {
    desk.addBuggyProject();
    Ran ran = desk.task(done());
    ran.assertVerdict("unchanged");
    assertThat(ran.events(GateStarted.class)).isEmpty();
  }

  @Test
  void anOpenPlanIsNudgedAndThenUnfinished() throws IOException {
    Ran ran = desk.task(plan("pending"), say("I will do it next."), say("Soon."));
    assertThat(List.of(ran.stop(), ran.exit())).containsExactly("unfinished", 4);
    assertThat(desk.task(plan("pending"), say("Next."), plan("completed"), done()).stop())
        .isEqualTo("completed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "<tool_call>{\"name\": \"bash\"}</tool_call>"})
  void anEmptyReplyOrACallInTextIsNotFinishedWork(String text) throws IOException {
    assertThat(desk.task(say(text), say(text)).stop()).isEqualTo("unfinished");
  }

  @Test
  void theStopGateNamesTheOpenStepsThreeTimesAtMostAndLeavesACheckpoint() throws IOException {
    Ran ran =
        desk.task(
            plan("pending"),
            say("a"),
            bash("echo 1"),
            say("b"),
            bash("echo 2"),
            say("c"),
            write("f", "f"),
            say("d"),
            done());
    assertThat(ran.events(FeedbackSent.class))
        .hasSize(3)
        .allMatch(nudge -> nudge.text().contains("Write it"));
    assertThat(ran.stop()).isEqualTo("unfinished");
    assertThat(ran.events(CheckpointSaved.class))
        .singleElement()
        .extracting(CheckpointSaved::note)
        .asString()
        .contains("Steps open:\n- Write it", "Files edited: f");
  }

  @Test
  void withTheStopGateOffAnOpenPlanIsNotSentBackNorCompleted() throws IOException {
    Ran ran = desk.task("--no-stop-gate", plan("pending"), say("a"));
    assertThat(List.of(ran.stop(), ran.requests().size())).containsExactly("unfinished", 2);
  }

  @Test
  void aSilentModelIsStalledAndNotCancelled() throws IOException {
    Turn silent = done().after(ModelServer::fallSilent);
    assertThat(desk.task("--first-token-timeout-sec 1", silent, silent).stop())
        .isEqualTo("stalled");
  }

  @Test
  void theSameFailingCallIsNoticedAndThenEnded() throws IOException {
    Ran ran =
        desk.task(
            Stream.generate(() -> List.of(bash("echo no; false"), bash("true")))
                .limit(9)
                .flatMap(List::stream)
                .toArray(Turn[]::new));
    assertThat(ran.events(FeedbackSent.class))
        .singleElement()
        .extracting(FeedbackSent::text)
        .asString()
        .contains("echo no; false", "3 times");
    assertThat(ran.stop()).isEqualTo("stalled");
  }

  @Test
  void aFailureThatFollowsNewWorkIsNoRepeat() throws IOException {
    Ran ran =
        desk.task(
            IntStream.range(0, 15)
                .mapToObj(
                    at -> at == 14 ? done() : at % 2 == 0 ? bash("false") : write("f" + at, "x"))
                .toArray(Turn[]::new));
    assertThat(ran.events(FeedbackSent.class)).isEmpty();
    assertThat(ran.stop()).isEqualTo("completed");
  }

  @Test
  void slicesGoOnInPlaceWhileTheyBringSomethingNew() throws IOException {
    Turn[] fresh = IntStream.range(0, 9).mapToObj(at -> bash("echo " + at)).toArray(Turn[]::new);
    Ran ran = desk.task("--slice-calls 2 --slices 3", fresh);
    assertThat(List.of(ran.stop(), ran.requests().size())).containsExactly("budget", 6);
    assertThat(ran.events(CheckpointSaved.class))
        .extracting(CheckpointSaved::note)
        .startsWith("slice 1 of 3 has ended", "slice 2 of 3 has ended");
    assertThat(desk.task("--slice-calls 2", fresh[0], fresh[1], fresh[0], fresh[1], done()).stop())
        .isEqualTo("stalled");
  }

  @Test
  void aSliceAlsoEndsByTheClockWhichStandsWhileTheRunIsDown() {
    Pace pace = new Pace();
    List<String> saved = new ArrayList<>();
    Brakes brakes =
        new Brakes(
            new Budget.Slicing(320, Duration.ofMinutes(60), 8), pace.mark(), saved::add, _ -> {});
    BiConsumer<Integer, Event> at =
        (minute, event) ->
            pace.accept(
                new Entry(1, Instant.ofEpochSecond(60L * minute), Provenance.HARNESS, event));
    at.accept(500, new RunResumed(0, "", "", ""));
    at.accept(559, new ToolFinished("1", "bash", "a", true, 0, "", List.of(), null, 0));
    assertThat(brakes.apply(pace)).isEmpty();
    assertThat(saved).isEmpty();
    at.accept(560, new FeedbackSent(""));
    assertThat(brakes.apply(pace)).isEmpty();
    assertThat(saved).hasSize(1);
  }

  @Test
  void theModelCanSayThatItIsBlocked() throws IOException {
    assertThat(desk.task(say("Blocked: the tests contradict the task.")).stop())
        .isEqualTo("needs_person");
    assertThat(desk.task(say("I tried.\nBlocked: no database")).stop()).isEqualTo("needs_person");
    assertThat(desk.task(say("Done.\nAllowed: 80\nBlocked: 23")).stop()).isEqualTo("completed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--max-steps 2", "--max-turns 2", "--max-tokens 200"})
  void aBudgetStopsTheRunWhichIsStillJudged(String flag) throws IOException {
    desk.addBuggyProject();
    Ran ran = desk.task(flag, Desk.fix(), bash("true"), bash("true"), done());
    assertThat(List.of(ran.stop(), ran.verdict(), ran.exit(), ran.requests().size()))
        .containsExactly("budget", "verified", 4, 2);
  }

  @Test
  void cancellingEndsARequestAndStillLeavesABundle() throws IOException {
    desk.addBuggyProject();
    Ran ran =
        desk.task(
            Desk.fix(),
            done()
                .after(() -> {
                  desk.interrupt();
                  ModelServer.fallSilent();
                }));
    assertThat(List.of(ran.stop(), ran.verdict(), ran.exit()))
        .containsExactly("cancelled", "unproven", 130);
    assertThat(ran.bundle().resolve("change.patch")).content().contains("$1 * 2");
  }

  @Test
  void secretsReachNeitherTheModelNorTheBundleNorAFile() throws IOException {
    desk.environment().put("DEPLOY_TOKEN", "t0ps3cret-value");
    desk.environment().put("OPENAI_API_KEY", "provider-key-1");
    Ran ran =
        desk.task(
            bash("echo $DEPLOY_TOKEN, \"$OPENAI_API_KEY\"; seq 3000"),
            write("a.txt", "[scrubbed:DEPLOY_TOKEN]"),
            done());
    assertThat(ran.outputs().getFirst()).startsWith("[scrubbed:DEPLOY_TOKEN], \n");
    assertThat(ran.requests().toString()).doesNotContain("t0ps3cret");
    assertThat(Toolchain.shell(desk.home(), "grep -r t0ps3cret .").exitCode()).isEqualTo(1);
    assertThat(desk.workspace().resolve("a.txt")).doesNotExist();
  }
}
