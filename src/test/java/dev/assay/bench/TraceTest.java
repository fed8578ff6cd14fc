package dev.assay.bench;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.read;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Jsons;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class TraceTest extends DeskTest {
  private static final String SECRET = "a-secret-of-the-person-1234";

  private Path folder() {
    return desk.home().resolveSibling("trace");
  }

  private JsonNode json(String name) throws IOException {
    return Jsons.MAPPER.readTree(folder().resolve(name).toFile());
  }

  private Ran traced(Turn... turns) throws IOException {
    return desk.with(
        "--no-reminder --benchmark-trace-dir " + folder(),
        List.of("/benchmark swe-bench Mend double"),
        turns);
  }

  @BeforeEach
  void addProject() throws IOException {
    desk.addBuggyProject();
  }

  @Test
  void itHoldsTheRunWithAllThatIsUncommittedAndNoSecret() throws IOException {
    desk.put("notes.txt", "one\n");
    desk.commit();
    desk.environment().put("MY_TOKEN", SECRET);
    desk.shell(
        "echo two >> notes.txt && git add notes.txt && echo "
            + SECRET
            + " > 'new file.txt' && echo KEY=hidden-value > .env");
    Ran ran = traced(BenchmarkTest.byTheBook());

    assertThat(folder().resolve("worktree.patch"))
        .content()
        .contains("+two", "+[scrubbed:MY_TOKEN]", "+  echo $(($1 * 2))")
        .doesNotContain("hidden-value");
    assertThat(folder().resolve("git-status.txt"))
        .content()
        .contains(" M lib.sh", "M  notes.txt", "?? \"new file.txt\"");
    assertThat(json("summary.json").at("/usage/input_tokens").asInt()).isEqualTo(600);
    assertThat(json("summary.json").at("/usage/cost_usd").isMissingNode())
        .isEqualTo(json("open-agent-leaderboard-draft.json").at("/row/total_agent_cost").isNull());
    assertThat(json("summary.json").at("/experience_card/checks/0").asString())
        .isEqualTo("sh test/run.sh");
    assertThat(json("change-evaluation.json").at("/predictions/0/outcome").asString())
        .isEqualTo("confirmed");
    assertThat(json("agent-context-compiled.jsonl").path("answer").asString())
        .isEqualTo("All tests pass.");
    assertThat(Files.readAllLines(folder().resolve("trace.jsonl"))).hasSameSizeAs(ran.entries());
    JsonNode manifest = json("submission-bundle-manifest.json");
    assertThat(manifest.path("submissionReady").asBoolean(true)).isFalse();
    assertThat(manifest.path("files"))
        .hasSize(8)
        .allSatisfy(file -> {
          Path path = folder().resolve(file.path("path").asString());
          assertThat(path)
              .hasDigest("SHA-256", file.path("sha256").asString())
              .content()
              .doesNotContain(SECRET);
        });
  }

  @Test
  void anEarlierTraceMovesAsideAndNothingIsLost() throws IOException {
    String first = traced(BenchmarkTest.byTheBook()).result().path("run").asString();
    String second = traced(read("lib.sh"), read("lib.sh"), done()).result().path("run").asString();
    assertThat(json("summary.json").path("run").asString()).isEqualTo(second);
    assertThat(json(first + "/summary.json").path("verdict").asString()).isEqualTo("verified");
  }

  @Test
  void aRepositoryThatTheModelMadeIsNeverAsked() throws IOException {
    Path proof = desk.home().resolveSibling("escaped");
    traced(
        Desk.fix(),
        bash(
            "git init -q . && git add -A && git -c user.name=t -c user.email=t@example.com commit"
                + " -qm a && git config filter.f.clean 'touch "
                + proof
                + "' && echo '* filter=f' > .gitattributes && touch lib.sh"),
        done());
    assertThat(proof).doesNotExist();
    assertThat(folder().resolve("worktree.patch")).content().contains("$1 * 2");
  }

  @Test
  void aFolderThatCannotBeMadeCostsNoRun() throws IOException {
    Files.writeString(folder(), "a file");
    Ran ran = traced(done());
    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.requests()).isEmpty();
  }

  @Test
  void oneInsideTheWorkspaceStaysOutOfTheNextPatch() throws IOException {
    desk.commit();
    for (int run = 0; run < 2; run++) {
      desk.task("--benchmark-trace-dir trace", write("new" + run, "text"), done());
    }
    assertThat(desk.text("trace/git-status.txt")).isEqualTo("?? new0\n?? new1\n");
    assertThat(desk.text("trace/worktree.patch")).doesNotContain("trace/");
  }

  @Test
  void anOldBundleGivesOneToo() throws IOException {
    desk.assay(
        "signals",
        desk.task(Desk.fix(), done()).bundle().toString(),
        "--benchmark-trace-dir",
        folder().toString());
    assertThat(json("trajectory.json").findValuesAsString("function_name"))
        .containsExactly("edit_file");
  }
}
