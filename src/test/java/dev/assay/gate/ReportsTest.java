package dev.assay.gate;

import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.ledger.Event.CoverageMeasured;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.FileCoverage;
import dev.assay.ledger.TestResult;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import dev.assay.verify.GateStatus;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.StringNode;

/** Reports of each format, as real tools write them, and as they can go wrong. */
class ReportsTest extends DeskTest {
  private void gate(String command, String more) throws IOException {
    desk.put(
        "assay.toml",
        "[gates.tests]\ncommand = " + StringNode.valueOf(command) + "\n" + more + "\n");
  }

  private GateFinished onlyRun() {
    return desk.assay("gates", "--json").events(GateFinished.class).getFirst();
  }

  private void assertThreeOutcomes() {
    GateFinished run = onlyRun();
    assertThat(run.summary()).as(run.output()).isEqualTo("1 passed, 1 failed, 1 skipped");
    assertThat(run.tests())
        .filteredOn(test -> test.outcome() == TestResult.Outcome.FAILED)
        .singleElement()
        .matches(test -> test.id().contains("bad") && test.message().contains("boom"));
  }

  private void addScriptTests(String first) throws IOException {
    desk.put(
        "a.test.js",
        first
            + "test('good', () => {});\n"
            + "test('bad', () => { throw new Error('boom'); });\n"
            + "test.skip('later', () => {});\n");
  }

  @Test
  void junitXmlFromPytest() throws IOException {
    Toolchain.requireWorking("python3 -m pytest --version");
    desk.put(
        "test_a.py",
"""
import pytest
def test_good(): pass
def test_bad(): raise Exception('boom <\u00e9>')
def test_later(): pytest.skip()
""");
    gate("python3 -m pytest --junitxml \"$ASSAY_REPORT\"", "report = 'junit'");
    assertThreeOutcomes();
  }

  @Test
  void aRunnerThatFailsBeforeAnyTestIsQuoted() throws IOException {
    Toolchain.require("go");
    desk.put("go.mod", "module example.test/a\n\nfrobnicate\n");
    gate("go test ./...", "report = 'go'");
    assertThat(onlyRun().summary()).startsWith("exit 1, ").contains("go.mod");
  }

  @Test
  void tapFromNode() throws IOException {
    Toolchain.require("node");
    addScriptTests("const test = require('node:test');\n");
    gate("node --test --test-reporter tap", "report = 'tap'");
    assertThreeOutcomes();
  }

  @Test
  void vitestOnAViteThatLoadsNothingFromOutsideTheProject() throws IOException {
    desk.install(Toolchain.npm("js-older", "vitest@3 vite@6"));
    addScriptTests("import { test } from 'vitest';\n");
    gate("node_modules/.bin/vitest run", "report = 'node'");
    assertThreeOutcomes();
  }

  @Test
  void trxFromJest() throws IOException {
    desk.installJsRunners();
    addScriptTests("");
    desk.put(
        "package.json",
        "{\"jest\": {\"reporters\": [[\"jest-trx-results-processor\", {\"outputFile\":"
            + " \"out.trx\"}]]}}");
    gate("node_modules/.bin/jest", "report = 'trx:*.trx'");
    assertThreeOutcomes();
  }

  @ParameterizedTest
  @CsvSource({"cobertura, xml", "lcov, lcov"})
  void coverageFromCoveragePy(String format, String verb) throws IOException {
    Toolchain.requireWorking("python3 -m coverage --version");
    desk.put("lib/sign.py", "");
    desk.put(
        "test_sign.py",
        "import lib.sign\nassert not hasattr(lib.sign, 'sign') or lib.sign.sign(3) == 1\n");
    gate(
        "export COVERAGE_FILE=$ASSAY_OUT/data; python3 -m coverage run --source lib test_sign.py &&"
            + " python3 -m coverage "
            + verb
            + " -o \"$ASSAY_COVERAGE\"",
        "coverage = '" + format + "'");
    Ran ran =
        desk.task(
            write("lib/sign.py", "def sign(n):\n    if n < 0:\n        return -1\n    return 1\n"),
            done());
    assertThat(ran.events(CoverageMeasured.class).getFirst().files())
        .containsExactly(new FileCoverage("lib/sign.py", List.of(1, 2, 4), List.of(3)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "printf 'SF:lib.sh\\nDA:2,1\\n' > lcov.info"})
  void staleOrCutCoverageIsNotMeasured(String writer) throws IOException {
    desk.addBuggyProject();
    desk.put(".gitignore", "lcov.info\n");
    desk.put("lcov.info", "SF:lib.sh\nDA:2,1\nend_of_record\n");
    gate(writer + "; sh test/run.sh", "report = 'tap'\ncoverage = 'lcov:lcov.info'");
    assertThat(desk.task(Desk.fix(), done()).reasons()).contains("not_measured: Coverage");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          junit:old.xml | true | it left no test report
          junit | echo '<testsuite/>' > $ASSAY_REPORT | it ran no tests
          junit | echo '<testsuite><testcase name="a"/>' > $ASSAY_REPORT | not well-formed
          junit | echo '<!DOCTYPE a [<!ENTITY e SYSTEM "old.xml">]><a><testcase name="a"><failure>&e;</failure></testcase></a>' > $ASSAY_REPORT | not well-formed
          junit | printf '<a>%.0s' $(seq 5000) > $ASSAY_REPORT | not well-formed
          junit | dd if=/dev/null of=$ASSAY_REPORT bs=1 seek=300000000 | larger than 256 MiB
          tap | echo 1..3; echo ok 1 | it plans 3 tests and has 1
          tap | echo '# pass 4' | no plan line
          cargo | echo 'running 2 tests'; echo 'test a ... ok'; echo 'test result: ok. 2 passed' | 1 test started and never ended
          go | echo '{"Action":"run","Package":"p","Test":"TestA"}' | cut short
          """)
  void aMissingStaleCutOrHostileReportIsNoPass(String report, String command, String summary)
      throws IOException {
    desk.put("old.xml", "<testsuite><testcase name=\"a\"/></testsuite>");
    gate(command, "report = '" + report + "'");
    GateFinished run = onlyRun();
    assertThat(run.status()).isEqualTo(GateStatus.NOT_RUN);
    assertThat(run.summary()).contains(summary);
  }

  @Test
  void aFailureInTheReportCountsWhateverTheExitCodeAndHoweverItWasSaved() throws IOException {
    gate(
        "printf '\\357\\273\\2771..2\\r\\nok 1 - a\\r\\n\\r\\nnot ok 2 - b\\r\\n'",
        "report = 'tap'");
    assertThat(onlyRun().tests())
        .extracting(TestResult::id, TestResult::outcome)
        .containsExactly(
            tuple("a", TestResult.Outcome.PASSED), tuple("b", TestResult.Outcome.FAILED));
  }
}
