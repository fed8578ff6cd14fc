package dev.assay.team;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.VariantsCompared;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.projection.Spending;
import dev.assay.testing.Cast;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import dev.assay.testing.Viewer;
import dev.assay.verify.Chain;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SubagentTest extends TeamDesk {
  private static Turn spawn(String role, String task) {
    return call("spawn_subagent", Map.of("role", role, "task", task));
  }

  @Test
  void aChildHasAFreshContextAndItsWorkIsJudgedAndUndoneWithItsParents() throws IOException {
    Ran ran =
        run(
            new Cast()
                .on("Delegate", spawn("nobody", "x"), spawn("tester", "Add triple"))
                .on("Add triple", adding("triple", 3), say("It is added.")),
            "",
            "Delegate privately");
    JsonNode childs = ran.requests().get(2);
    assertThat(childs.toString())
        .contains("in this role")
        .doesNotContain("privately", "spawn_subagent");
    assertThat(ran.outputs().getFirst()).contains("no role nobody");
    assertThat(ran.outputs().getLast())
        .contains(
            "tester 1: verified",
            "Its tools: " + String.join(", ", ran.tools(2)),
            "lib/triple.sh",
            "It is added.");
    ran.assertVerdict("verified");
    desk.assay("/undo");
    assertThat(desk.shell("git status --porcelain")).isEmpty();
  }

  @Test
  void aChildNeverHasMoreRightsThanItsParent() throws IOException {
    desk.put(".agents/agents/bold.md", "---\nmode: dev\n---\nWrite.");
    Cast cast =
        new Cast()
            .on("Delegate", spawn("bold", "Write"), spawn("explorer", "Fetch http://127.0.0.1:1"))
            .on("Write", write("a", "a"), bash("touch b"));
    Ran planning = run(cast, "--mode plan", "Delegate");
    planning.assertVerdict("unchanged");
    assertThat(String.join("\n", planning.outputs())).doesNotContain("write_file", "web_fetch");
    run(cast, "--perm ask", "Delegate").assertVerdict("unchanged");

    desk.put("assay.toml", desk.text("assay.toml") + "[permissions]\ndeny = ['touch']\n");
    run(
        new Cast()
            .on("Delegate", edit("assay.toml", "'touch'", ""), spawn("", "Touch"))
            .on("Touch", bash("touch b")),
        "",
        "Delegate");
    assertThat(desk.workspace().resolve("b")).doesNotExist();
  }

  @Test
  void aChildSpendsItsParentsBudgetAndEndsWhenThatIsCancelled() throws IOException {
    Ran spent =
        run(
            new Cast()
                .on("Delegate", spawn("", "Count"))
                .on("Count", bash("echo 1"), bash("echo 2"), bash("echo 3")),
            "--max-steps 3",
            "Delegate");
    assertThat(List.of(spent.stop(), spent.requests().size())).containsExactly("budget", 3);
    assertThat(Spending.of(new Records(Chain.read(spent.bundle()))).tokens()).isEqualTo(330);

    Ran cancelled =
        run(
            new Cast()
                .on("Delegate", spawn("", "Wait"))
                .on(
                    "Wait",
                    bash("sleep 600 &"),
                    done()
                        .after(() -> {
                          desk.interrupt();
                          ModelServer.fallSilent();
                        })),
            "",
            "Delegate");
    assertThat(List.of(cancelled.stop(), cancelled.events(WorkerEnded.class).getFirst().stop()))
        .containsExactly("cancelled", Stop.CANCELLED);
    assertThat(desk.survivors()).isEmpty();
  }

  @Test
  void aSwarmLooksSideBySideCannotWriteAndOutlivesAFailure() throws IOException {
    Runnable meeting = Cast.meeting(3);
    Ran ran =
        run(
            new Cast()
                .on("Merge them & found-one & found-two", say("the-synthesis"))
                .on("Search widely", say("found-one").after(meeting))
                .on("expected behaviour", write("a", "a").after(meeting), say("found-two"))
                .on("outside data", http(400, "it broke").after(meeting)),
            "",
            "/swarm explorer,tester,security Improve it");
    assertThat(ran.lastRequest()).contains("Improve it", "the-synthesis", "security: ", "it broke");
    assertThat(desk.assay("replay", ran.bundle().toString()).out())
        .containsPattern("explorer, after [\\d.]+ m?s: done.*\n +> found-one");
    assertThat(List.of(ran.verdict(), ran.stop())).containsExactly("unchanged", "completed");
    assertThat(desk.assay("/swarm tester,nobody Task").err()).contains("No role is called nobody");
  }

  @Test
  void aSwarmAsksItsQuestionsAndInfersRoles() throws Exception {
    try (ModelServer server = new ModelServer(new Cast());
        Viewer viewer = Viewer.of(desk, server)) {
      viewer.type("/swarm Check the security of it\r");
      viewer.sees("security,explorer,architect");
      viewer.type("1\r");
      viewer.sees("look at most");
      viewer.type("the quoting\r");
      viewer.sees("main agent do");
      viewer.type("2\r");
      viewer.sees("stop      completed");
      assertThat(server.requests())
          .hasSize(5)
          .filteredOn(request -> Cast.opening(request).contains("the quoting"))
          .hasSize(4);
      assertThat(server.requests().getLast().toString()).contains("You are planning");
    }
  }

  @Test
  void theScreenListsWorkersSaysWhoAsksAndOpensTheirPanes() throws Exception {
    try (ModelServer server =
            new ModelServer(
                new Cast()
                    .on("Delegate", spawn("tester", "Add triple"))
                    .on("Add triple", adding("triple", 3), say("child-words")));
        Viewer viewer = Viewer.of(desk, server)) {
      viewer.type("Delegate\r");
      viewer.sees("tester 1 asks: Allow bash");
      viewer.sees("tester 1: waiting for you");
      viewer.type("y");
      viewer.sees("stop      completed");
      viewer.type("\u001b[Zw");
      assertThat(viewer.sees("worker tester 1  Add triple")).contains("child-words");
      viewer.escape();
      viewer.sees("assay  Delegate");
    }
  }

  @Test
  void aScreenReaderHasThemTooInAReview() throws Exception {
    Ran ran =
        parallel(
            new Cast().on("Add triple", adding("triple", 3), say("child-words")), "", "Add triple");
    try (Viewer viewer =
        new Viewer(desk, 100, 30, List.of("review", ran.bundle().toString(), "--screen-reader"))) {
      viewer.hears("help: ");
      viewer.type("\t");
      viewer.hears("worker: task-1: verified, cost unknown, tests passed");
      viewer.type("w");
      viewer.hears("The panes of task-1");
      viewer.type("/child\r");
      viewer.hears("model: child-words");
    }
  }

  @Test
  void aReplayStartsFromTheSnapshotAndTheBetterOneIsKeptAsACheckpoint() throws IOException {
    Cast cast =
        new Cast()
            .on("carefully", bash("test ! -e lib/triple.sh && echo fresh"), adding("triple", 3))
            .on("Add triple", adding("triple", "7", 9));
    run(cast, "", "Add triple").assertVerdict("refused");
    desk.put("mine.txt", "mine");
    Ran looked = run(cast, "", "/refine carefully");
    assertThat(looked.lastRequest()).contains("fresh\n");
    assertThat(looked.events(VariantsCompared.class).getFirst().ranking().getFirst())
        .startsWith("the replay: verified");
    assertThat(desk.text("lib/triple.sh")).contains("echo 7");

    run(cast, "", "/refine carefully name=best");
    assertThat(desk.shell("cat mine.txt lib/triple.sh")).contains("mine", "* 3");
    assertThat(desk.assay("/checkpoint list").out()).contains("best, the replay");
    desk.assay("/undo");
    assertThat(desk.text("lib/triple.sh")).contains("echo 7");
  }

  @Test
  void aReplayMayHaveAnotherModelOrOtherSkillsAndAWorseOneIsNotKept() throws IOException {
    desk.put(".agents/skills/tea/SKILL.md", "---\ndescription: Brews\n---\ntea-body");
    Cast cast =
        new Cast().on("tea-body", adding("triple", "7", 9)).on("Add triple", adding("triple", 3));
    run(cast, "", "Add triple");
    Ran ran = run(cast, "", "/refine model=local:other skills=tea name=kept");
    assertThat(ran.requests().getFirst().path("model").asString()).isEqualTo("other");
    assertThat(desk.text("lib/triple.sh")).contains("* 3");
    assertThat(desk.assay("/checkpoint list").out()).contains("kept, the original");
  }
}
