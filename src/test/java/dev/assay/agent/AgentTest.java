package dev.assay.agent;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AgentTest extends DeskTest {
  private static Turn plan(String status) {
    return call(
        "todo_write", Map.of("todos", List.of(Map.of("content", "Write it", "status", status))));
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
  void theModelCanSayThatItIsBlocked() throws IOException {
    assertThat(desk.task(say("Blocked: the tests contradict the task.")).stop())
        .isEqualTo("needs_person");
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
                .after(
                    () -> {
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
