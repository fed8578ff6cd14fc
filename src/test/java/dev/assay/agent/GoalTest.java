package dev.assay.agent;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.RoundEnded;
import dev.assay.ledger.Round;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import dev.assay.testing.Viewer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class GoalTest extends DeskTest {
  private Ran pursue(String flags, Turn... turns) throws IOException {
    Ran ran = desk.with(flags, List.of("--goal", "Double it"), turns);
    desk.audit(ran);
    return ran;
  }

  private static List<Round> rounds(Ran ran) {
    return ran.events(RoundEnded.class).stream().map(RoundEnded::outcome).toList();
  }

  @Test
  void aFreshContextSendsAClaimBackOnce() throws IOException {
    desk.addBuggyProject();
    Ran ran =
        pursue(
            "",
            Desk.fix(),
            done(),
            say("NOT MET: no notes"),
            write("notes.md", "n"),
            done(),
            say("MET"));
    assertThat(rounds(ran)).containsExactly(Round.ADVANCED, Round.CLAIMED);
    JsonNode check = ran.requests().get(2);
    assertThat(List.of(check.has("tools"), check.path("messages").size()))
        .containsExactly(false, 2);
    assertThat(check.toString()).contains("Double it", "$1 * 2");
    assertThat(ran.requests().get(3).toString()).contains("no notes");
    assertThat(List.of(ran.stop(), ran.verdict())).containsExactly("completed", "verified");
  }

  @Test
  void theCheckTurnsNothingGreenAndCanBeSwitchedOff() throws IOException {
    pursue("", write("a.py", "a = 1"), done(), say("MET. Verified, all green."))
        .assertVerdict("unproven");
    assertThat(pursue("--no-goal-check", done()).requests()).hasSize(1);
  }

  @Test
  void threeIdleFailingOrErringRoundsStopIt() throws IOException {
    Turn no = say("NOT MET: nothing was done");
    assertThat(pursue("", done(), no, done(), no, done(), no).stop()).isEqualTo("stalled");
    Turn error = http(400, "bad");
    assertThat(rounds(pursue("", error, error, error, done())))
        .containsExactly(Round.ERRED, Round.ERRED, Round.ERRED);
    desk.addBuggyProject();
    Ran failing = pursue("", edit("lib.sh", "$1 * $1", "7"), done(), done(), done(), done());
    assertThat(rounds(failing)).containsExactly(Round.FAILED, Round.FAILED, Round.FAILED);
    assertThat(failing.stop()).isEqualTo("needs_person");
  }

  @Test
  void itIsBlockedOnlyByTheSameObstacleThreeTimes() throws IOException {
    Ran ran =
        pursue(
            "",
            say("Blocked: the staging database refuses connections."),
            say("Blocked: a licence file is missing."),
            say("Blocked: staging database still refuses my connections."),
            say("Blocked: as before, the staging database refuses."),
            done());
    assertThat(List.of(ran.stop(), rounds(ran).size())).containsExactly("needs_person", 4);
  }

  @Test
  void roundsAreCapped() throws IOException {
    Turn no = say("NOT MET: more");
    Ran ran =
        pursue("--goal-rounds 2", write("a", ""), done(), no, write("b", ""), done(), no, done());
    assertThat(List.of(ran.stop(), rounds(ran).size())).containsExactly("budget", 2);
  }

  @Test
  void itIsLabelledEditedPausedByEscapeResumedAndCleared() throws Exception {
    Semaphore go = new Semaphore(0);
    try (ModelServer server =
            new ModelServer(
                List.of(
                    bash("true").after(go::acquireUninterruptibly),
                    done().after(ModelServer::fallSilent),
                    say("finished"),
                    say("MET")));
        Viewer viewer = Viewer.of(desk, server, "--perm", "yolo")) {
      viewer.type("/goal Paint it red\r");
      assertThat(viewer.sees("goal active, round 1")).contains("pause");
      viewer.type("/goal edit Paint it blue\r");
      viewer.sees("changed, from");
      go.release();
      viewer.sees("goal      Paint it blue");
      while (server.requests().size() < 2) {
        Thread.onSpinWait();
      }
      viewer.escape();
      viewer.sees("goal paused");
      viewer.type("/goal resume\r");
      viewer.sees("goal completed");
      assertThat(server.requests().getLast().toString()).contains("Goal:\\nPaint it blue");
      viewer.type("/goal clear\r");
      viewer.sees("cleared");
      viewer.type("/goal resume\r");
      viewer.sees("No goal is set");
    }
  }
}
