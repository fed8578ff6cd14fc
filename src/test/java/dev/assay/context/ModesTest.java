package dev.assay.context;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.read;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.ReviewNoted;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.Severity;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import dev.assay.verify.GateStatus;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ModesTest extends DeskTest {
  private static final String RUST = "pub fn two() -> i32 { 1 }\n";

  @ParameterizedTest
  @ValueSource(strings = {"plan", "review", "research"})
  void aModeThatCannotWriteChangesNothingByAnyRoute(String mode) throws IOException {
    desk.addBuggyProject();
    Ran ran =
        desk.task(
            "--mode " + mode,
            Desk.fix(),
            write("new", "x"),
            bash("cat lib.sh > copy"),
            bash("sort -o copy lib.sh"),
            bash("ls; sed -i s/n/m/ lib.sh"),
            bash("echo $(touch copy)"),
            bash("find . -delete"),
            bash("cat lib.sh | wc -l"),
            done());
    assertThat(ran.tools(0))
        .contains("read_file", "bash")
        .doesNotContain("write_file", "edit_file", "apply_patch");
    assertThat(ran.denials()).hasSize(7).allMatch(reason -> reason.startsWith(mode + " mode"));
    assertThat(ran.outputs()).containsExactly("3\n");
    ran.assertVerdict("unchanged");
  }

  @Test
  void everyModeHasItsOwnInstructions() throws IOException {
    assertThat(Path.of("src/main/resources/dev/assay/context/modes").toFile().list())
        .hasSameSizeAs(Mode.all())
        .hasSize(10);
    for (String mode : List.of("debug", "benchmark", "architect")) {
      assertThat(desk.task("--mode " + mode, done()).sent(0))
          .contains(Mode.named(mode).instructions());
      assertThat(Mode.named(mode).instructions()).isNotEmpty();
    }
    assertThat(desk.assay("--mode", "fast", "Task").err()).contains("fast", "hermes");
  }

  @Test
  void leavingAModeRestoresTheToolsAndACommandsModeLastsOneTask() throws IOException {
    desk.put("a.txt", "a");
    Ran ran =
        desk.session(
            "",
            "/mode plan\nOne\n/mode dev\nTwo\n/review a.txt\nThree",
            done(),
            done(),
            done(),
            done());
    assertThat(IntStream.range(0, 4).mapToObj(at -> ran.tools(at).contains("write_file")))
        .containsExactly(false, true, false, true);
    assertThat(ran.sent(1)).doesNotContain("You are planning");
    assertThat(ran.tools(3)).isEqualTo(ran.tools(1));
  }

  @Test
  void resumingRestoresTheModeUnlessAFlagNamesAnother() throws IOException {
    desk.task("--mode plan", done());
    assertThat(desk.with("--continue", List.of("More"), done()).tools(0))
        .doesNotContain("write_file");
    assertThat(desk.with("--continue --mode dev", List.of("More"), done()).tools(0))
        .contains("write_file");

    desk.put("a.txt", "a");
    String stopped =
        desk.with("--max-steps 1", List.of("/review a.txt"), read("a.txt"))
            .result()
            .path("run")
            .asString();
    assertThat(desk.with("--max-steps 9", List.of("resume", stopped), done()).tools(0))
        .contains("report_findings")
        .doesNotContain("write_file");
    assertThat(desk.with("--continue", List.of("More"), done()).tools(0)).contains("write_file");
  }

  @Test
  void neitherAProjectNorItsCommandsCanLoosenTheMode() throws IOException {
    desk.put(".agents/commands/go.md", "---\nmode: dev\n---\nWrite.");
    assertThat(desk.with("--mode plan", List.of("/go"), done()).tools(0))
        .doesNotContain("write_file");
    desk.put("assay.toml", "mode = 'dev'");
    assertThat(desk.assay("Task").err()).contains("mode is not for a project");
  }

  @Test
  void tddOpensTheSourceOnlyOnceTheHarnessHasSeenATestFail() throws IOException {
    desk.addBuggyProject();
    desk.put("test/run.sh", Desk.TESTS.replace("check 3 6\n", ""));
    Ran ran =
        desk.with(
            "",
            List.of("/tdd Double it"),
            Desk.fix(),
            bash("sed -i 's/\\* $1/* 2/' lib.sh"),
            bash("false"),
            edit("test/run.sh", "check 2 4\n", "check 2 4\ncheck 3 6\n"),
            Desk.fix(),
            done());
    assertThat(ran.denials())
        .hasSize(2)
        .allMatch(reason -> reason.contains("Write a test that fails first"));
    assertThat(
            ran.events(GateFinished.class).stream()
                .filter(run -> run.purpose() == Purpose.TESTS_FIRST)
                .map(GateFinished::status))
        .containsExactly(GateStatus.PASSED, GateStatus.FAILED);
    assertThat(desk.text("lib.sh")).contains("$1 * 2");
    desk.audit(ran);
  }

  @Test
  void tddLetsATestIntoARustSourceFileAndNothingWithIt() throws IOException {
    desk.put("src/lib.rs", RUST);
    String tests =
        """
        #[cfg(test)]
        mod tests {
          #[test]
          fn is_two() { assert_eq!(super::two(), 2); }
        }
        """;
    Ran ran =
        desk.task(
            "--mode tdd",
            edit("src/lib.rs", RUST, RUST.replace('1', '2') + tests),
            edit("src/lib.rs", RUST, RUST + tests),
            done());
    assertThat(ran.denials()).singleElement().asString().contains("no test gate");
    assertThat(desk.text("src/lib.rs")).isEqualTo(RUST + tests);
  }

  private static Turn findings(int line) {
    return call(
        "report_findings",
        Map.of(
            "findings",
            List.of(
                Map.of("severity", "low", "path", "lib.sh", "text", "No comment"),
                Map.of(
                    "severity",
                    "critical",
                    "path",
                    "lib.sh",
                    "line",
                    line,
                    "text",
                    "It squares"))));
  }

  @Test
  void aReviewIsGivenTheChangeAndReportsRealLinesWorstFirst() throws IOException {
    desk.put("old.txt", "old-words");
    desk.commit();
    assertThat(desk.with("", List.of("/review")).err()).contains("Nothing is uncommitted");
    desk.addBuggyProject();
    desk.put(".env", "private-value");
    Ran ran = desk.with("", List.of("/review"), findings(99), findings(2), done());
    assertThat(ran.sent(0))
        .contains("File: lib.sh", "2 +  echo")
        .doesNotContain("old-words", "private-value");
    assertThat(ran.outputs().getFirst()).contains("has no line 99");
    assertThat(ran.events(ReviewNoted.class).stream().map(ReviewNoted::severity))
        .containsExactly(Severity.CRITICAL, Severity.LOW);
    assertThat(desk.assay("replay", ran.bundle().toString()).out())
        .containsPattern("critical: +lib.sh:2: It squares\nlow: +lib.sh: No comment");
    assertThat(desk.with("", List.of("/review HEAD"), done()).sent(0))
        .contains("old-words")
        .doesNotContain("lib.sh");
    desk.shell("git branch before");
    for (String file : List.of("one.txt", "two.txt")) {
      desk.put(file, file);
      desk.commit();
    }
    assertThat(desk.with("", List.of("/review before"), done()).sent(0))
        .contains("before...HEAD", "one.txt", "two.txt");
    assertThat(desk.with("", List.of("/review nowhere")).err()).contains("nowhere is no commit");
  }

  @Test
  void anAuditNamesWhatIsAmissAndNeedsNoModel() throws IOException {
    desk.put("package.json", "{}");
    desk.put("README.md", "Words");
    desk.put("a.js", "// TODO\nconst key = 'ghp_" + "a1".repeat(18) + "';\n");
    desk.put("b.txt", "a\n<<<<<<< ours\nb\n=======\nc\n>>>>>>> theirs\n");
    desk.put(".agents/skills/bad/SKILL.md", "No front matter");
    Ran ran = desk.assay("/audit");
    assertThat(ran.out().replaceAll("\\s+", " "))
        .contains(
            "no gate runs tests",
            "missing: a licence, ignore rules, CI",
            "dependencies of: package.json",
            "credential is in: a.js",
            "markers are in: b.txt",
            "1 TODO",
            "bad/SKILL.md is skipped",
            "6 things")
        .doesNotContain("ghp_");
    desk.shell("rm -r package.json a.js b.txt .agents; touch LICENSE .gitignore .gitlab-ci.yml");
    desk.addBuggyProject();
    assertThat(desk.assay("/audit").out()).contains("0 things");
  }
}
