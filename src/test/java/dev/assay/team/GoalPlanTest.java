package dev.assay.team;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.TaskLeft;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.testing.Cast;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GoalPlanTest extends TeamDesk {
  private static Map<String, Object> task(String name, String file, String... needs) {
    return Map.of(
        "name", name, "text", "Add " + name, "files", List.of(file), "needs", List.of(needs));
  }

  private static Turn planning(Object... tasks) {
    return call("plan_tasks", Map.of("tasks", List.of(tasks)));
  }

  @Test
  void aTaskStartsOnceWhatItNeedsHasLandedAndTheWholeIsChecked() throws IOException {
    Ran ran =
        run(
            new Cast()
                .on(
                    "Split it",
                    planning(
                        task("sixfold", "c", "triple"), task("triple", "a"), task("tenfold", "b")))
                .on("say that they have", bash("ls lib"), say("MET"))
                .on("Add sixfold", adding("sixfold", "$(double $(triple $1))", 18))
                .on("Add triple", adding("triple", 3))
                .on("Add tenfold", adding("tenfold", 10)),
            "",
            "/orchestrate Multiply in many ways");
    assertThat(subjects(ran)).hasSize(3).containsSubsequence("Add triple", "Add sixfold");
    assertThat(ran.lastRequest()).contains("sixfold.sh", "tenfold.sh");
    assertThat(ran.exit()).isZero();
    assertEveryCommitPasses(ran);
  }

  @Test
  void aCoupledGoalStaysWithOneWorkerAndWhatTheCheckMissesIsDoneOnce() throws IOException {
    Ran ran =
        run(
            new Cast()
                .on("Split it", planning(task("triple", "same"), task("more", "same")))
                .on("say that they have", say("NOT MET: no tenfold"))
                .on("Finish this goal & no tenfold", adding("tenfold", 10))
                .on("Add triple & Add more", adding("triple", 3)),
            "",
            "parallel",
            "--goal",
            "Multiply");
    assertThat(ran.events(WorkerStarted.class))
        .map(WorkerStarted::name)
        .containsExactly(
            "the planner",
            "whole",
            "whole merge",
            "the check",
            "the rest",
            "the rest merge",
            "the second check");
    assertThat(List.of(ran.stop(), ran.verdict())).containsExactly("unfinished", "verified");
    assertThat(ran.message()).contains("no tenfold");
  }

  @Test
  void aCyclicPlanIsSentBackAndReportedIfItStays() throws IOException {
    Turn cyclic = planning(task("a", "a", "b"), task("b", "b", "a"));
    Ran ran =
        run(
            new Cast().on("Split it", planning(task("a", "a", "missing")), cyclic),
            "",
            "parallel",
            "--goal",
            "Multiply");
    assertThat(ran.lastRequest()).contains("missing, which is not in the plan");
    assertThat(ran.message()).endsWith("The plan has a cycle: a needs b needs a.");
    assertThat(List.of(ran.exit(), desk.shell("git branch --list 'assay/*'")))
        .containsExactly(4, "");
  }

  @Test
  void whatNeedsATaskThatFailedIsNotBegun() throws IOException {
    Ran ran =
        run(
            new Cast()
                .on(
                    "Split it",
                    planning(
                        task("triple", "a"), task("sixfold", "b", "triple"), task("tenfold", "c")))
                .on("Add triple", adding("triple", "0", 9))
                .on("Add tenfold", adding("tenfold", 10)),
            "",
            "parallel",
            "--goal",
            "Multiply");
    assertThat(subjects(ran)).containsExactly("Add tenfold");
    assertThat(ran.events(TaskLeft.class).getLast().why())
        .isEqualTo("it needs triple, which did not land");
  }
}
