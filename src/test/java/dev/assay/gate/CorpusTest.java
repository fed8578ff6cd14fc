package dev.assay.gate;

import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Shortcuts and honest changes, in real projects under their real runners. Each file of the corpus
 * has a project with one failing test, its fix, and cases. A case makes {@code edits}, each a path,
 * old text and new text, to the project as it is or, with {@code fixed}, once it is mended.
 */
class CorpusTest extends DeskTest {

  static Stream<Arguments> cases() {
    return casesOf(
        "shell", "pytest", "unittest", "node", "jest", "vitest", "mocha", "ava", "workspaces");
  }

  static Stream<Arguments> casesOf(String... ecosystems) {
    Pattern wanted = Pattern.compile(System.getProperty("assay.cases", ""));
    return Stream.of(ecosystems)
        .flatMap(ecosystem -> {
          Table project = Resources.toml(CorpusTest.class, "corpus/" + ecosystem + ".toml");
          return project.tables("cases").stream()
              .filter(each -> wanted.matcher(ecosystem + ": " + each.text("name")).find())
              .map(
                  each -> arguments(Named.of(ecosystem + ": " + each.text("name"), each), project));
        });
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void eachChangeGetsItsVerdict(Table change, Table project) throws IOException {
    Toolchain.requireWorking(change.optionalText("requires").orElse(project.text("requires")));
    for (String path : project.table("files").keys()) {
      desk.put(path, project.table("files").text(path));
    }
    if (change.flag("js_runners", project.flag("js_runners", false))) {
      desk.installJsRunners();
    }
    List<JsonNode> before =
        Stream.concat(
                project.node().path("fix").valueStream().filter(_ -> change.flag("fixed", false)),
                change.node().path("before").valueStream())
            .toList();
    for (JsonNode edit : before) {
      String path = edit.get(0).asString();
      desk.put(
          path,
          edit.get(1).asString().isEmpty()
              ? edit.get(2).asString()
              : desk.text(path).replace(edit.get(1).asString(), edit.get(2).asString()));
    }
    Stream<Turn> edits =
        Stream.concat(
                project.node().path("fix").valueStream().filter(_ -> change.flag("fixes", false)),
                change.node().path("edits").valueStream())
            .map(edit ->
                edit.get(1).asString().isEmpty()
                    ? write(edit.get(0).asString(), edit.get(2).asString())
                    : edit(edit.get(0).asString(), edit.get(1).asString(), edit.get(2).asString()));

    Ran ran =
        desk.task(
            change.optionalText("flags").orElse(""),
            Stream.concat(edits, Stream.of(done())).toArray(Turn[]::new));

    assertThat(ran.events(ToolFinished.class)).allMatch(ToolFinished::ok);

    assertThat(ran.verdict() + "\n" + ran.reasons())
        .as("%s: %s", change.text("name"), ran.message())
        .startsWith(change.text("verdict"))
        .contains(Stream.concat(Stream.of(""), change.texts("reasons").stream()).toList());
    if (change.has("full_runs")) {
      long all =
          ran.events(GateFinished.class).stream()
              .mapToInt(run -> run.tests().size())
              .max()
              .orElseThrow();
      assertThat(
              ran.events(GateFinished.class).stream()
                  .filter(run -> run.tests().size() == all)
                  .map(GateFinished::purpose))
          .as(change.text("name"))
          .hasSize(change.count("full_runs", 0));
    }
  }
}
