package dev.assay.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.exec.Programs;
import dev.assay.ledger.Gate;
import dev.assay.testing.DeskTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EcosystemsTest extends DeskTest {
  private List<Gate> detect() throws IOException {
    Programs onlyStubs = new Programs(Map.of("PATH", desk.workspace().resolve("bin").toString()));
    return Ecosystems.detect(
        desk.workspace(), desk.shell("find . -type f | cut -c 3-").lines().toList(), onlyStubs);
  }

  @Test
  void modulesBelongToTheProjectAboveThemButGoModulesDoNot() throws IOException {
    desk.shell(
        "mkdir -p a tools examples/x _own; touch pom.xml a/pom.xml go.mod tools/go.mod"
            + " examples/x/Cargo.toml _own/go.mod");
    assertThat(detect())
        .extracting(Gate::name, Gate::command)
        .containsExactly(
            tuple("maven", "mvn -B -ntp -fae test"),
            tuple("go", "go test ./..."),
            tuple("tools/go", "cd tools && go test ./..."));
  }

  @ParameterizedTest
  @CsvSource({
    "[mypy]|strict = true||files = lib, mypy",
    "[mypy]|strict = true|[options]|packages = find:, mypy .",
    "[options]|packages = find:|[mypy], mypy ."
  })
  void mypyIsGivenATargetUnlessItsOwnSectionNamesOne(String settings, String command)
      throws IOException {
    desk.put("setup.cfg", settings.replace("|", "\r\n"));
    desk.shell("mkdir bin; touch bin/mypy; chmod +x bin/mypy");
    assertThat(detect()).extracting(Gate::command).containsExactly(command);
  }

  @Test
  void aLinterIsAGateOnlyIfItIsSetUpAndInstalled() throws IOException {
    desk.put("pyproject.toml", "[tool.ruff.format]\n[tool.mypy]\n[tool.black]\n");
    desk.put("tsconfig.json", "{}");
    desk.put("src/a.ts", "");
    assertThat(detect()).isEmpty();
    desk.shell(
        "mkdir -p bin node_modules/.bin; cd bin; touch ruff mypy flake8 ../node_modules/.bin/tsc;"
            + " chmod +x * ../node_modules/.bin/tsc");
    assertThat(detect())
        .extracting(Gate::name, Gate::blocking, Gate::tests)
        .containsExactly(
            tuple("ruff", true, false),
            tuple("ruff-format", false, false),
            tuple("mypy", true, false),
            tuple("tsc", true, false));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          c8 node --test | node
          cross-env A=1 jest --ci | node
          node --test --test-reporter=dot | node-with-reporter
          ava | node-exit-code
          """)
  void aTestScriptGetsTheReportOfItsRunner(String script, String report) throws IOException {
    desk.put(
        "package.json",
        "\uFEFF{\r\n\"scripts\": {\r\n\"test\": \""
            + script
            + "\"},\r\n\"devDependencies\": {\"eslint-plugin-jest\": \"1\"}}");
    assertThat(detect()).extracting(Gate::report, Gate::tests).containsExactly(tuple(report, true));
  }
}
