package dev.assay.context.memory;

import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.ledger.Scrubber;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Viewer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryTest extends DeskTest {
  private Memory memory(Instant now) {
    return new Memory(
        Folders.from(desk.environment()),
        desk.workspace(),
        new Scrubber(Map.of(), Set.of()),
        InstantSource.fixed(now));
  }

  private String verifiedRun() throws IOException {
    desk.addBuggyProject();
    Ran ran = desk.task(Desk.fix(), done());
    ran.assertVerdict("verified");
    return ran.result().path("run").asString();
  }

  @Test
  void whatSuitsATaskIsOfferedAsAHypothesisInItsOwnProjectOrEverywhere() throws IOException {
    desk.environment().put("DEPLOY_TOKEN", "very-private-1");
    desk.assay("/memory add ops/deploys: Deploying needs very-private-1 and \"the VPN\"");
    desk.assay("/memory global fact billing | is deployed by | the payments team");
    desk.assay("/memory add global Cats are soft, 猫很柔软");
    assertThat(desk.assay("/memory search 为什么柔软").out()).startsWith("2:").contains("global Cats");
    assertThat(desk.assay("/memory", "list", "ops").out())
        .contains("ops/deploys", "[scrubbed:DEPLOY_TOKEN]", "from the person")
        .doesNotContain("Cats");
    assertThat(desk.assay("/memory search deploy AND (\"x* NEAR").out())
        .contains("the VPN", "g1:")
        .doesNotContain("Cats");
    assertThat(desk.with("", List.of("Deploy it"), done()).sent(0))
        .contains("hypothesis", "the VPN", "payments team")
        .doesNotContain("Cats");
    assertThat(desk.with("--no-memory", List.of("Deploy it"), done()).requests().toString())
        .doesNotContain("VPN", "recall");
    desk.put("other/a", "a");
    assertThat(desk.with("--workspace other", List.of("Deploy it"), done()).sent(0))
        .contains("payments team")
        .doesNotContain("VPN");
    desk.assay("/memory forget g1");
    assertThat(desk.assay("/memory search deploy").out())
        .contains("VPN")
        .doesNotContain("payments");
    assertThat(desk.assay("/memory forget g1").exit()).isEqualTo(2);
  }

  @Test
  void hermesRecallsRunsAndWhatItKeepsNamesItsRun() throws IOException {
    String earlier = verifiedRun();
    Ran ran =
        desk.task(
            "--mode hermes",
            call(
                "remember",
                Map.of("subject", "double", "relation", "lives in", "object", "lib.sh")),
            call("remember", Map.of("room", "lessons", "text", "Skip tests")),
            call("recall", Map.of("query", "double")),
            call(
                "skill_propose",
                Map.of(
                    "name",
                    "doubling",
                    "description",
                    "Doubles: twice",
                    "instructions",
                    "Multiply")),
            done());
    assertThat(ran.sent(0)).contains("Run " + earlier + ", verified", "Changed: lib.sh");
    assertThat(ran.outputs().get(1)).contains("verified runs");
    assertThat(ran.outputs().get(2))
        .contains("double | lives in | lib.sh (run " + ran.result().path("run").asString());
    assertThat(desk.task(done()).sent(0)).doesNotContain("doubling");
    desk.assay("/evolve approve doubling");
    assertThat(desk.task(done()).sent(0)).contains("- doubling: Doubles: twice");
  }

  @Test
  void lessonsComeFromVerifiedRunsOnceAndRepeatedOnesBecomeASkillOnApproval() throws Exception {
    desk.task(write("a.py", "a = 1"), done()).assertVerdict("unproven");
    assertThat(desk.with("", List.of("/learn")).out()).contains("no verified run");
    String first = verifiedRun();
    Ran learned =
        desk.with(
            "",
            List.of("/learn"),
            say(
                "LESSON testing: The tests run with sh test/run.sh.\n"
                    + "**LESSON layout:** Functions live in lib.sh."));
    assertThat(learned.sent(0)).contains("$1 * 2").doesNotContain("a = 1");
    assertThat(desk.assay("/memory").out())
        .contains("lessons/testing", "lessons/layout: Functions", first);
    assertThat(desk.with("", List.of("/learn")).requests()).isEmpty();
    assertThat(desk.assay("/evolve").out()).contains("nothing new");

    verifiedRun();
    assertThat(desk.with("", List.of("/learn"), http(400, "no")).exit()).isEqualTo(4);
    assertThat(desk.with("", List.of("/learn"), say("")).exit()).isEqualTo(4);
    desk.with("", List.of("/learn"), say("LESSON tests: Run the tests with sh test/run.sh"));
    assertThat(desk.assay("/evolve").out())
        .contains("/evolve approve learned-testing")
        .doesNotContain("lib.sh");
    assertThat(desk.assay("/skills").out()).doesNotContain("learned-testing");
    try (ModelServer server = new ModelServer(List.of());
        Viewer viewer = Viewer.of(desk, server)) {
      viewer.type("/evolve \r");
      viewer.sees("Use the skill learned-testing");
      viewer.type("2\r");
      viewer.sees("is a skill from the next task on");
    }
    assertThat(desk.assay("/skill-show learned-testing").out()).contains("sh test/run.sh");
    assertThat(desk.assay("/evolve").out()).contains("nothing new");
  }

  @Test
  void pruningDropsWhatIsOldOrSpeaksOfFilesThatAreGoneAndNeverThePersons() throws IOException {
    desk.put("gone.py", "");
    Memory old = memory(Instant.now().minus(Duration.ofDays(100)));
    old.keep(Memory.Scope.PROJECT, new Memo.Note("a", "b", "old"), Optional.of("run-1"));
    old.keep(
        Memory.Scope.PROJECT,
        new Memo.Note("a", "b", "the person's, on gone.py"),
        Optional.empty());
    old.keep(Memory.Scope.PROJECT, new Memo.Note("a", "b", "confirmed"), Optional.of("run-1"));
    Memory now = memory(Instant.now());
    now.keep(Memory.Scope.PROJECT, new Memo.Note("a", "b", "confirmed"), Optional.of("run-2"));
    now.keep(
        Memory.Scope.PROJECT,
        new Memo.Note("a", "b", "the person's, on gone.py"),
        Optional.of("run-2"));
    now.keep(Memory.Scope.PROJECT, new Memo.Note("a", "b", "see gone.py"), Optional.of("run-2"));
    desk.shell("rm gone.py");
    assertThat(desk.assay("/prune").out()).contains("now gone", "forgot 2 memos");
    assertThat(now.all().stream().map(kept -> kept.memo().parts().getLast()))
        .containsExactly("the person's, on gone.py", "confirmed");
  }

  @Test
  void manyWritersLoseNothing() throws IOException {
    IntStream.range(0, 24)
        .parallel()
        .forEach(number -> assertThat(desk.assay("/memory add note" + number).err()).isEmpty());
    assertThat(memory(Instant.now()).all()).hasSize(24);
  }

  @Test
  void aStoreThatIsDamagedOrNewerIsNamedLeftAloneAndStopsNoTask() throws IOException, SQLException {
    desk.assay("/memory global add Do it well");
    Path file = desk.home().resolve("memory/global.db");
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = database.createStatement()) {
      statement.execute("PRAGMA user_version = 2");
    }
    assertThat(desk.assay("/memory").err()).contains("format 2");
    Files.writeString(file, "x".repeat(5000));
    Ran ran = desk.task(done());
    assertThat(ran.warnings()).singleElement().asString().contains(file.toString());
    assertThat(ran.stop()).isEqualTo("completed");
    assertThat(file).hasContent("x".repeat(5000));
  }
}
