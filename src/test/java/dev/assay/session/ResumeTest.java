package dev.assay.session;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.callDelta;
import static dev.assay.testing.Turn.deltas;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.plan;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Shell;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.RunResumed;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Chain;
import dev.assay.verify.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ResumeTest extends DeskTest {
  /**
   * Leaves a run as a kill after its first {@code records} would, with {@code torn} bytes of the
   * next.
   */
  private static String cutOff(Path run, int records, int torn) throws IOException {
    List<String> lines = Files.readAllLines(run.resolve(Chain.FILE));
    Files.writeString(
        run.resolve(Chain.FILE),
        String.join("\n", lines.subList(0, records))
            + "\n"
            + (torn == 0 ? "" : lines.get(records).substring(0, torn)));
    Files.delete(run.resolve(BundleFiles.SIGNATURE));
    return run.getFileName().toString();
  }

  private static int recordOf(Ran ran, Class<? extends Event> type) {
    return ran.entries().stream()
        .filter(entry -> type.isInstance(entry.event()))
        .findFirst()
        .orElseThrow()
        .seq();
  }

  private Ran resume(String run, Turn... turns) throws IOException {
    return desk.with("", List.of("resume", run), turns);
  }

  @Test
  void fromAfterEveryRecordItResumesToABundleThatVerifies() throws IOException {
    desk.addBuggyProject();
    Ran whole = desk.task(Desk.fix(), bash("seq 3000"), done());
    Path kept = whole.bundle().resolveSibling("../kept");
    desk.shell(
        "cp -r " + Shell.quote(whole.bundle().toString()) + " " + Shell.quote(kept.toString()));
    int sealed = recordOf(whole, BaseSealed.class);
    for (int records = whole.entries().size(); records > 0; records--) {
      desk.shell(
          "cp -r " + Shell.quote(kept + "/.") + " " + Shell.quote(whole.bundle().toString()));
      Ran ran = resume(cutOff(whole.bundle(), records, 0), done());
      ran.assertVerdict(records < sealed ? "unchanged" : "verified");
      assertThat(ran.events(ToolFinished.class))
          .extracting(ToolFinished::call)
          .containsExactlyElementsOf(
              ran.events(ModelReplied.class).stream()
                  .flatMap(reply -> reply.calls().stream())
                  .map(Call::id)
                  .toList());
    }
  }

  @Test
  void aCallThatWasCutOffGetsOneResultAndIsNotRunAgain() throws IOException {
    Ran first =
        desk.task(
            deltas(
                "tool_calls",
                callDelta(0, "a", "bash", "{\"command\": \"echo once >> log\"}"),
                callDelta(1, "b", "bash", "{\"command\": \"true\"}")),
            done());
    int results = recordOf(first, ToolFinished.class);
    String run = cutOff(first.bundle(), results - 1, 40);
    assertThat(desk.assay("runs").out()).contains("cut off");
    Ran review = desk.assay("review", run);
    assertThat(review.out())
        .contains(
            "echo once",
            "record " + results + ", which is lost",
            "assay resume " + run,
            "unproven");
    assertThat(desk.assay("verify", run).exit()).isEqualTo(1);
    Ran ran = resume(run, done());
    assertThat(ran.result().path("run").asString()).isEqualTo(run);
    assertThat(ran.events(RunResumed.class).getFirst().lost()).hasSize(40);
    assertThat(ran.outputs()).hasSize(2).allMatch(output -> output.startsWith("Interrupted"));
    assertThat(ran.requests().getFirst().findValuesAsString("tool_call_id"))
        .containsExactly("a", "b");
    assertThat(desk.text("log")).isEqualTo("once\n");
  }

  @Test
  void theBaseItsIgnoreRulesAndThePersonsTermsOutlastAKill() throws IOException {
    desk.addBuggyProject();
    Ran first =
        desk.task(
            "--allowed-files lib.sh",
            bash(
                "echo '*.cheat' > .gitignore; touch a.cheat; echo 'gates.tests.command = \"true\"'"
                    + " > assay.toml"),
            done());
    Ran ran = resume(cutOff(first.bundle(), recordOf(first, ToolFinished.class), 0), done());
    ran.assertVerdict("refused", "a.cheat", "double 3");
  }

  @Test
  void aWriteThatWasCutOffIsFinishedOrClearedAway() throws IOException {
    desk.shell("echo old > a; ln a b");
    Ran first = desk.task(edit("a", "old", "all of the new"), done());
    desk.shell(
        "cp a .assay-draft-whole-" + Sha256.of("a") + "; printf 'all o' > a; touch .assay-draft-1");
    resume(cutOff(first.bundle(), recordOf(first, ToolFinished.class) - 1, 0), done());
    assertThat(desk.shell("ls -A; cat b")).isEqualTo("a\nb\nall of the new");
  }

  @Test
  void damageWithinTheLedgerIsReportedAndNothingIsRemoved() throws IOException {
    Ran first = desk.task(bash("echo hello"), done());
    String run = cutOff(first.bundle(), first.entries().size() - 1, 0);
    Path ledger = first.bundle().resolve(Chain.FILE);
    String damaged = Files.readString(ledger).replace("hello\\n", "HELLO\\n");
    Files.writeString(ledger, damaged);
    Ran ran = resume(run, done());
    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.err()).contains("damaged", "does not follow");
    assertThat(ledger).hasContent(damaged);
  }

  @Test
  void aRunThatIsGoingIsListedAsSuchAndLeftAlone() throws IOException {
    List<Ran> others = new CopyOnWriteArrayList<>();
    Runnable elsewhere =
        () -> {
          others.add(desk.assay("runs", "--json"));
          others.add(desk.assay("resume", others.getFirst().result().path("run").asString()));
          others.add(desk.assay("gc"));
        };
    assertThat(desk.task(done().after(elsewhere)).stop()).isEqualTo("completed");
    assertThat(others.getFirst().result().path("state").asString()).isEqualTo("running");
    assertThat(others.get(1).err()).contains("still going");
  }

  @Test
  void aStoppedRunGoesOnInANewOneAndACompletedOneOnlyReports() throws IOException {
    desk.addBuggyProject();
    Ran stopped = desk.task("--max-steps 1", edit("lib.sh", "$1 * $1", "7"));
    Ran ran =
        desk.with(
            "--max-steps 9",
            List.of("resume", stopped.result().path("run").asString()),
            edit("lib.sh", "7", "$1 * 2"),
            done());
    ran.assertVerdict("verified");
    assertThat(ran.lastRequest()).contains("Do the task", "Go on");
    Ran again = resume(ran.result().path("run").asString());
    assertThat(List.of(again.result(), again.requests())).containsExactly(ran.result(), List.of());
  }

  @Test
  void anAcceptedTreeStaysAcceptedInTheNextProcess() throws IOException {
    desk.addBuggyProject();
    desk.task(edit("test/run.sh", "check 3 6\n", ""), done()).assertVerdict("refused");
    assertThat(desk.assay("/accept").out()).contains("accepted;");
    desk.with("--continue", List.of("Go on"), done()).assertVerdict("unchanged");
  }

  @Test
  void commandsThatLookBackFindTheLastTaskBehindThePersonsOwnCommands() throws IOException {
    desk.addBuggyProject();
    Ran task = desk.task(Desk.fix(), done());
    desk.assay("/checkpoint mark");
    assertThat(desk.assay("/diff").out()).contains("$1 * 2");
    assertThat(desk.assay("/evidence").out()).contains("verified.", task.bundle().toString());
    assertThat(desk.assay("/signals").out()).contains("unread_edits");
  }

  @Test
  void offATerminalALineTakesUpTheRunThatItNames() throws IOException {
    String run = desk.task(Turn.say("The word is plum.")).result().path("run").asString();
    desk.task(done());
    assertThat(desk.assay("resume", run).err()).contains("/resume " + run);
    assertThat(desk.session("", "/resume " + run + "\nWhich word?", done()).lastRequest())
        .contains("plum");
  }

  @Test
  void continuingKeepsTheConversationTheModelAndARefusedBaseButNotThePermission()
      throws IOException {
    desk.addBuggyProject();
    try (ModelServer server =
        new ModelServer(
            List.of(edit("test/run.sh", "check 3 6\n", ""), done(), bash("true"), done()))) {
      desk.assay("--local-endpoint", server.url(), "--perm", "yolo", "--attempts", "1", "First");
      Ran ran = desk.assay("--continue", "--json", "--attempts", "1", "Second");
      ran.assertVerdict("refused", "hidden");
      assertThat(ran.events(ToolDenied.class)).hasSize(1);
      assertThat(server.requests().getLast().toString()).contains("First", "Second");
    }
  }

  @Test
  void sessionsAreListedSavedAndResumedAndGcKeepsThoseSaved() throws IOException {
    assertThat(desk.assay("--continue", "Task").err()).contains("no session to continue");
    desk.put("a", "first");
    desk.session("", "Apples\n/save fruit", write("apple", "1"), done());
    desk.put("a", "only in the second");
    desk.session("", "Bricks", done());
    Ran ran = desk.session("", "/sessions\n/resume fruit\nMore", done());
    assertThat(ran.out()).containsSubsequence("Bricks", "Apples (saved as fruit");
    assertThat(ran.lastRequest()).contains("Apples", "More").doesNotContain("Bricks");
    desk.put("a", "last");
    desk.session("", "Chairs", done());
    desk.put("a", "now");
    desk.session("", "Doors", done());
    String objects = "find ../home/projects/*/objects -type f";
    desk.shell("find ../home -exec touch -t 200001010000 {} +");
    int before = desk.shell(objects).lines().toList().size();
    assertThat(desk.assay("gc", "--dry-run").out()).contains("Would remove 3 runs");
    assertThat(desk.assay("gc").out()).contains("Removed 3 runs", "Kept: 2 runs");
    assertThat(desk.shell(objects).lines()).hasSizeLessThan(before);
    assertThat(desk.assay("/undo").exit()).isZero();
    assertThat(desk.workspace().resolve("apple")).doesNotExist();
  }

  @Test
  void anOpenPlanStaysOpenInTheRunThatGoesOn() throws IOException {
    Ran first = desk.task(plan("Port it", "pending"), done(), done());
    Ran ran = resume(first.result().path("run").asString(), done(), done());
    assertThat(ran.stop()).isEqualTo("unfinished");
    assertThat(ran.message()).contains("Port it");
  }

  @Test
  void gcReportsADamagedRunAndGoesOn() throws IOException {
    desk.task(done());
    desk.shell("echo | tee ../home/resume/*/launch.json");
    assertThat(desk.assay("gc").out()).contains("missing or damaged", "Kept: 1 run");
  }
}
