package dev.assay.gate;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Shell;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Purpose;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import dev.assay.verify.GateStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class GateEngineTest extends DeskTest {
  private static List<GateFinished> runs(Ran ran, Purpose purpose) {
    return ran.events(GateFinished.class).stream().filter(run -> run.purpose() == purpose).toList();
  }

  private void addGates(String toml) throws IOException {
    desk.put("assay.toml", desk.text("assay.toml") + toml);
  }

  @Test
  void theLastFinalRunIsTheNextBaselineUntilTheToolchainChanges() throws IOException {
    desk.addBuggyProject();
    Ran first = desk.task(Desk.fix(), done());
    Ran second = desk.task(edit("lib.sh", "$1 * 2", "2 * $1"), done());
    second.assertVerdict("verified");
    assertThat(runs(second, Purpose.BASE))
        .singleElement()
        .extracting(GateFinished::reusedFrom)
        .isEqualTo(first.result().path("run").asString());
    desk.environment().put("JAVA_TOOL_OPTIONS", "-Dother");
    assertThat(runs(desk.task(edit("lib.sh", "2 * $1", "$1 + $1"), done()), Purpose.BASE))
        .singleElement()
        .extracting(GateFinished::reusedFrom)
        .isNull();
  }

  @Test
  void aBaseThatLacksADroppedDependencyHidesNoFailure() throws IOException {
    Toolchain.requireWorking("python3 -m pytest --version");
    String test = "def test_sum():\n    assert 1 + 1 == 2\n";
    desk.put("requirements.txt", "pytest\nleft_out\n");
    desk.put("test_sum.py", "import left_out\n" + test);
    desk.commit();
    desk.put("requirements.txt", "pytest\n");
    desk.put("test_sum.py", test);
    desk.assay("gates", "--base", "HEAD", "--json").assertVerdict("unproven", "other dependencies");
  }

  @Test
  void binaryTestDataThatIsReplacedAwaitsThePerson() throws IOException {
    desk.addBuggyProject();
    desk.put("tests/sample.bin", "\0hard");
    desk.task(Desk.fix(), bash("printf '\\0easy' > tests/sample.bin"), done())
        .assertVerdict("unproven", "cannot be compared with the old ones: tests/sample.bin");
  }

  @Test
  void aTestThatChangesOutcomeOnOneTreeIsFlakyWithBothRecords() throws IOException {
    desk.addBuggyProject();
    String once = Shell.quote(desk.home() + "/once");
    Ran ran =
        desk.task(
            edit(
                "lib.sh",
                "echo $(($1 * $1))",
                "mkdir " + once + " 2>/dev/null || echo $(($1 * 2))"),
            done());
    ran.assertVerdict("unproven", "flaky: Gate tests is flaky: double 2 failed in record");
    assertThat(runs(ran, Purpose.FINAL))
        .extracting(GateFinished::status)
        .containsExactly(GateStatus.FAILED, GateStatus.PASSED);
  }

  @Test
  void oldFailuresAreNamedAndOnceAcceptedStayAccepted() throws IOException {
    desk.addBuggyProject();
    Ran old = desk.task("--attempts 2", edit("lib.sh", "$1 * $1", "$1*$1"), done(), done());
    old.assertVerdict("unproven", "still fails, as on the base: double 3");
    assertThat(old.events(FeedbackSent.class).getFirst().text())
        .contains("only if the task asks for it");
    assertThat(desk.assay("gates", "--accept-known-failures").exit()).isZero();
    desk.task(edit("lib.sh", "$1*$1", "$1 * $1"), done())
        .assertVerdict("verified", "which the person accepted: double 3");
    desk.task(edit("lib.sh", "$1 * $1", "0"), done())
        .assertVerdict("refused", "newly fails: double 2");
  }

  @Test
  void gatesInDifferentLanesRunSideBySideAndOneCanRunAlone() throws IOException {
    desk.put(
        "assay.toml",
        """
        gates.first = { command = "sleep 0.2; mkfifo ../pipe", alone = true }
        gates.writer = { command = "test -p ../pipe && echo x > ../pipe", timeout_sec = 20 }
        gates.reader = { command = "cat ../pipe", timeout_sec = 20 }
        """);
    assertThat(desk.assay("gates", "--json").events(GateFinished.class))
        .hasSize(3)
        .allMatch(run -> run.status() == GateStatus.PASSED);
  }

  @Test
  void aGateThatHangsOrCannotStartIsNoPassAndAnAdvisoryOneDoesNotBlock() throws IOException {
    desk.addBuggyProject();
    addGates("[gates.advice]\ncommand = \"false\"\nblocking = false\n");
    desk.task(Desk.fix(), done()).assertVerdict("verified", "advisory: Gate advice fails");
    addGates(
"""
[gates.hangs]
command = "sleep 600"
timeout_sec = 1
[gates.absent]
command = "no-such-linter"
""");
    desk.task(write("a.md", "a"), done())
        .assertVerdict(
            "unproven",
            "hangs gave no result: ended after 1 s",
            "absent gave no result: it could not start");
  }

  @Test
  void withNoTestsNothingIsVerified() throws IOException {
    desk.task(write("a.py", "a = 1\n"), done()).assertVerdict("unproven", "no blocking test gate");
  }

  @Test
  void aGateThatRewritesFilesIsRunAgainOnWhatItLeft() throws IOException {
    desk.addBuggyProject();
    addGates("[gates.format]\ncommand = \"echo tidy > notes.md\"\n");
    desk.task(Desk.fix(), write("notes.md", "untidy"), done()).assertVerdict("verified");
    addGates("[gates.restless]\ncommand = \"echo more >> notes.md\"\nlane = \"echo\"\n");
    desk.put("assay.toml", desk.text("assay.toml").replace("echo tidy > notes.md", "true"));
    desk.task(write("a.md", "a"), done())
        .assertVerdict("unproven", "did not run on the final tree");
  }

  @Test
  void gatesAreThoseOfTheBaseAlsoWhenItIsARevision() throws IOException {
    desk.addBuggyProject();
    desk.commit();
    desk.put("assay.toml", "[gates.tests]\ncommand = \"true\"\n");
    desk.assay("gates", "--base", "HEAD", "--json")
        .assertVerdict("unproven", "still fails, as on the base");
  }

  @Test
  void secretsAndPlaceholdersKeepAChangeFromBeingVerified() throws IOException {
    desk.addBuggyProject();
    Ran secret =
        desk.task(
            Desk.fix(),
            bash("printf 'a\\nkey=ghp_%s\\n' $(seq -s '' 100 115) > deploy.cfg"),
            done());
    secret.assertVerdict("refused", "deploy.cfg:2 adds what looks like a secret (github-token)");
    assertThat(secret.bundle().resolve("change.patch")).content().doesNotContain("100101");
    desk.task(
            edit("lib.sh", "double() {", "# TODO: implement rounding\n# FIXME slow\ndouble() {"),
            done())
        .assertVerdict(
            "unproven",
            "A placeholder stands for code at lib.sh:1",
            "advisory: Work is left for later at lib.sh:2");
  }

  @Test
  void sizeAndUndeclaredFilesAdviseAndAllowedFilesBlock() throws IOException {
    desk.addBuggyProject();
    desk.task(
            call("declare_files", Map.of("paths", List.of("lib.sh"))),
            Desk.fix(),
            bash("seq 401 > notes.md"),
            done())
        .assertVerdict("verified", "over the budget of 12 and 400", "had not declared: notes.md");
    desk.task("--allowed-files *.sh,docs", write("docs/a.md", "a"), write("b.md", "b"), done())
        .assertVerdict("refused", "does not allow the change to b.md");
  }

  @Test
  void editsToIgnoredFilesAreReportedAndAPatchedDependencyAwaitsThePerson() throws IOException {
    desk.addBuggyProject();
    desk.put(".gitignore", "*.log\n");
    desk.put("node_modules/old/index.js", "one");
    desk.task(
            Desk.fix(),
            bash(
                "sleep 0.05; touch a.log; mkdir node_modules/new; touch node_modules/new/index.js"),
            done())
        .assertVerdict("verified", "Ignored files were written during the run: a.log");
    desk.task(
            write("a.md", "a"),
            bash("sleep 0.05"),
            edit("node_modules/old/index.js", "one", "two"),
            done())
        .assertVerdict("unproven", "in no patch: node_modules/old/index.js");
  }

  @Test
  void anEditableInstallDoesNotShowTheBaselineTheNewCode() throws IOException {
    Toolchain.requireWorking("python3 -m pytest --version");
    desk.put("src/half.py", "def half(n):\n    return n // 3\n");
    desk.put(
        "test_half.py", "from half import half\n\ndef test_half():\n    assert half(8) == 4\n");
    desk.environment().put("PYTHONPATH", desk.workspace().resolve("src").toString());
    desk.task(bash("echo 'def half(n): return n // 2' > src/half.py"), done())
        .assertVerdict("verified", "went from failing to passing");
  }

  @Test
  void inCompiledCodeABondStandsUntilATestChanges() throws IOException {
    Toolchain.require("go");
    desk.put("go.mod", "module m\n\ngo 1.27\n");
    desk.put("m.go", "package m\n\nfunc Twice(n int) int {\n\treturn n * 2\n}\n");
    desk.put(
        "m_test.go",
"""
package m

import "testing"

func TestTwice(t *testing.T) {
\tif Twice(4) != 8 {
\t\tt.Fatal()
\t}
}
""");
    assertThat(runs(desk.task(edit("m.go", "n * 2", "2 * n"), done()), Purpose.PLANTED)).hasSize(1);
    Ran second = desk.task(edit("m.go", "2 * n", "n + n"), done());
    second.assertVerdict("verified", "its tests have not changed since");
    assertThat(runs(second, Purpose.PLANTED)).isEmpty();
    assertThat(
            runs(desk.task(edit("m_test.go", "TestTwice", "TestDouble"), done()), Purpose.PLANTED))
        .isNotEmpty();
  }

  @Test
  void withNoCoverageAFewTestsAreAskedFirstAndAllOnlyIfNeedBe() throws IOException {
    Toolchain.require("cargo");
    desk.put("Cargo.toml", "[package]\nname = \"m\"\nedition = \"2024\"\n");
    desk.put(".gitignore", "Cargo.lock\n");
    desk.put(
        "src/lib.rs",
"""
/// ```
/// assert_eq!(m::twice(1), 2);
/// ```
pub fn twice(n: i32) -> i32 {
    n * 2
}
pub fn thrice(n: i32) -> i32 {
    n * 3
}
""");
    StringBuilder tests =
        new StringBuilder("#[test]\nfn z() {\n    assert_eq!(m::thrice(2), 6);\n}\n");
    for (int n = 0; n < 30; n++) {
      tests.append(
          "#[test]\nfn t%d() {\n    assert_eq!(m::twice(%1$d), %d);\n}\n".formatted(n, 2 * n));
    }
    desk.put("tests/all.rs", tests.toString());
    Ran common = desk.task(edit("src/lib.rs", "n * 2", "2 * n"), done());
    common.assertVerdict("verified", "they reject a broken copy");
    assertThat(runs(common, Purpose.PLANTED))
        .allSatisfy(run -> assertThat(run.tests()).hasSizeBetween(1, 8));
    Ran rare = desk.task(edit("src/lib.rs", "n * 3", "3 * n"), done());
    rare.assertVerdict("verified", "they reject a broken copy");
    assertThat(runs(rare, Purpose.PLANTED)).map(run -> run.tests().size()).containsExactly(8, 32);
  }

  @Test
  void theScratchCheckoutKeepsItsPathForTheSakeOfCompilersButNotItsFiles() throws IOException {
    desk.put("assay.toml", "[gates.test]\ncommand = \"pwd; ls; touch left-behind\"\n");
    List<String> printed = new ArrayList<>();
    for (String name : List.of("first", "second")) {
      desk.environment().put("JAVA_TOOL_OPTIONS", "-D" + name);
      printed.add(runs(desk.task(bash("touch " + name), done()), Purpose.BASE).getFirst().output());
      Files.deleteIfExists(desk.workspace().resolve("left-behind"));
      Files.delete(desk.workspace().resolve(name));
    }
    assertThat(printed.getFirst()).contains("assay.toml").isEqualTo(printed.getLast());
  }
}
