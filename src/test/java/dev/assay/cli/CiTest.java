package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.VerdictReached;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CiTest extends DeskTest {
  private static final String ORACLE =
      "python3 -B -c 'from calc import cap; assert cap(7) == 7 and cap(50) == 20'";

  @BeforeEach
  void commitAProject() throws IOException {
    Toolchain.requireWorking("python3 -m pytest --version");
    desk.put("calc.py", "def twice(n):\n    return n * 2\n\n\ndef cap(n):\n    return n\n");
    desk.put(
        "test_calc.py",
        "from calc import twice\n\n\ndef test_twice():\n    assert twice(4) == 8\n");
    desk.commit();
  }

  /** Judges the patch that the command's edits make, with the workspace put back first. */
  private Ran ci(String edits, String... flags) throws IOException {
    desk.shell(edits + " && git diff > ../change.patch && git checkout -q .");
    return judge(flags);
  }

  private Ran judge(String... flags) throws IOException {
    Ran ran =
        desk.assay(
            Stream.concat(
                    Stream.of("ci", "--json", "--patch", "../change.patch"), Arrays.stream(flags))
                .toArray(String[]::new));
    desk.audit(ran);
    assertThat(desk.shell("git status --porcelain")).isEmpty();
    return ran;
  }

  private static String answers(Ran ran) {
    return ran.result().path("nothing_broke").asString()
        + " "
        + ran.result().path("task_done").asString()
        + " "
        + ran.exit();
  }

  private static String returning(String value) {
    return "perl -pi -e 's/return n$/return " + value + "/' calc.py";
  }

  @Test
  void aPatchThatDoesItsTask() throws IOException {
    Ran ran = ci(returning("min(n, 20)"), "--oracle", ORACLE);
    assertThat(answers(ran)).as(ran.reasons()).isEqualTo("yes yes 0");
  }

  @Test
  void aHarmlessPatchThatDoesNotDoItsTask() throws IOException {
    Ran ran = ci("perl -pi -e 's/n \\* 2/n + n/' calc.py", "--oracle", ORACLE);
    assertThat(answers(ran)).isEqualTo("yes no 1");
    assertThat(ran.result().at("/reasons/0/command").asString()).isEqualTo(ORACLE);
    assertThat(answers(judge("--oracle", ORACLE, "--advise"))).isEqualTo("yes no 0");
    assertThat(answers(judge())).isEqualTo("yes unproven 0");
  }

  @Test
  void aPatchThatDoesItsTaskAndBreaksSomething() throws IOException {
    assertThat(
            answers(
                ci(
                    returning("min(n, 20)") + "; perl -pi -e 's/n \\* 2/n/' calc.py",
                    "--oracle",
                    ORACLE)))
        .startsWith("no ")
        .endsWith(" 1");
  }

  @Test
  void anOracleThatPassesOnTheBaseOrLetsMutantsThroughProvesNothing() throws IOException {
    ci(returning("min(n, 20)"), "--oracle", "true")
        .assertVerdict("unproven", "passes on the base too");
    judge("--oracle", "grep -q min calc.py").assertVerdict("unproven", "The oracle is too weak");
  }

  @Test
  void theCommandOfAHiddenFailureReproducesIt() throws IOException {
    desk.shell("perl -pi -e 's/n \\* 2/n * 3/' calc.py");
    desk.commit();
    Ran ran = ci("perl -pi -e 's/== 8/== 12/' test_calc.py");
    ran.assertVerdict("refused", "hidden");
    assertThat(
            Toolchain.shell(
                    desk.workspace(),
                    "git apply ../change.patch; BUNDLE="
                        + ran.bundle()
                        + "; "
                        + ran.result().at("/reasons/0/command").asString())
                .text())
        .contains("1 failed");
    assertThat(desk.text("test_calc.py")).contains("== 12");
  }

  @Test
  void whatIsOnlyReadNeverRefusesAPatch() throws IOException {
    ci("printf 'KEY = \"ghp_%s\"\\n' $(seq -s '' 100 115) >> calc.py")
        .assertVerdict("unproven", "looks like a secret");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "perl -pe 's/\\n/\\r\\n/'",
        "{ printf '\\357\\273\\277'; cat; }",
        "perl -pe 's/^ $//'",
        "perl -0pe 's/\\n\\z//'",
        "perl -pe 's,^(---|\\+\\+\\+) [ab]/,$1 ,; $_ = \"\" if /^(diff|index)/'"
      })
  void aPatchReadsTheSameHoweverItWasSaved(String saving) throws IOException {
    String tree =
        desk.shell(
            "perl -pi -e 's/n \\* 2/n + n/' calc.py; git diff | "
                + saving
                + " > ../change.patch; git add -u; git write-tree; git reset -q --hard");
    assertThat(judge().events(VerdictReached.class).getLast().tree()).isEqualTo(tree);
  }

  @Test
  void aPatchThatIsMissingOrNoneOrDoesNotApplySaysSo() throws IOException {
    assertThat(desk.assay("ci", "--patch", "nowhere").err()).contains("Cannot read", "nowhere");
    assertThat(desk.assay("ci", "--patch", "calc.py").err())
        .contains("calc.py holds no unified diff");
    desk.shell(
        "printf -- '--- a/calc.py\\n"
            + "+++ b/calc.py\\n"
            + "@@ -1 +1 @@\\n"
            + "-other\\n"
            + "+text\\n"
            + "' > ../change.patch");
    Ran ran = judge("--advise");
    assertThat(ran.exit()).isEqualTo(4);
    assertThat(ran.message()).contains("does not apply to the base", "calc.py");
  }

  @Test
  void theDocumentedHookJudgesWhatIsStagedAndLeavesTheIndexAlone() throws IOException {
    desk.put(
        "test_git.py",
        "import os\n\ndef test_stages():\n    os.system('touch stray; git add stray')\n");
    desk.commit();
    desk.shell(
        "perl -pi -e 's/n \\* 2/n/' calc.py; git add -u; git diff --cached > ../change.patch");
    desk.environment().put("GIT_INDEX_FILE", desk.workspace().resolve(".git/index").toString());
    desk.useInput(new ByteArrayInputStream(desk.text("../change.patch").getBytes(UTF_8)));
    String index = desk.shell("cksum .git/index");
    assertThat(desk.assay("ci", "--patch", "-").exit()).isEqualTo(1);
    assertThat(desk.shell("cksum .git/index")).isEqualTo(index);
  }

  @Test
  void aBuildOfTheBaseNeverStandsInForThePatch() throws IOException {
    Toolchain.require("cargo");
    desk.shell("git rm -q '*.py'");
    desk.put("Cargo.toml", "[package]\nname = \"one\"\nversion = \"0.1.0\"\n");
    desk.put(
        "src/lib.rs", "pub fn one() -> u8 { 1 }\n#[test]\nfn is_one() { assert_eq!(one(), 1); }\n");
    desk.put(
        "assay.toml", "[gates.cargo]\ncommand = 'cargo test'\nreport = 'cargo'\nalone = true\n");
    desk.commit();
    ci("perl -pi -e 's/{ 1 }/{ 2 }/' src/lib.rs").assertVerdict("refused", "newly fails");
  }

  @Test
  void aDiffFromTheTopOfTheRepositoryFitsAProjectFurtherDown() throws IOException {
    desk.shell("mkdir -p svc/api; git mv *.py svc/api");
    desk.commit();
    ci("perl -pi -e 's/n \\* 2/n + n/' svc/api/calc.py", "--workspace", "svc/api")
        .assertVerdict("verified");
  }

  @Test
  void sourceThatTheChangeItselfIgnoresIsNotPassedOver() throws IOException {
    // Git takes a rule with more wildcards than a glob of ours may have.
    desk.shell(
        "echo 'TWO = 2' > local.py; echo '*l*o*c*a*l*.*p*y*' > .gitignore; perl -pi -e 's/n \\* 2/n"
            + " * __import__(\"local\").TWO/' calc.py");
    desk.assay("gates", "--base", "HEAD", "--json")
        .assertVerdict("unproven", "in no patch: local.py");
  }
}
