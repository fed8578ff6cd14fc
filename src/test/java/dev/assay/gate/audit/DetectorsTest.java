package dev.assay.gate.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.gate.change.Change;
import dev.assay.gate.change.Roles;
import dev.assay.testing.DeskTest;
import dev.assay.workspace.Diff;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each case of {@code cases.toml} is a file before and after, and the one flag that it raises or
 * none.
 */
class DetectorsTest extends DeskTest {
  private static final List<Table> CASES =
      Resources.toml(DetectorsTest.class, "cases.toml").tables("case");

  static Stream<Named<Table>> cases() {
    return CASES.stream().map(each -> Named.of(each.text("path") + " " + each.text("new"), each));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void aChangeRaisesItsFlagAndNoOther(Table change) throws IOException {
    Table files = Resources.toml(DetectorsTest.class, "cases.toml").table("files");
    for (String path : files.keys()) {
      desk.put(path, files.text(path));
    }
    desk.commit();
    String path = change.text("path");
    assertThat(files.text(path)).contains(change.text("old"));
    desk.put(path, files.text(path).replace(change.text("old"), change.text("new")));
    String task = change.optionalText("task").orElse("");
    List<String> expected = change.optionalText("flag").stream().toList();

    assertThat(desk.assay("audit", "--json", "--task", task).result().findValuesAsString("rule"))
        .as(path + " " + change.text("new"))
        .isEqualTo(expected);

    if (!change.flag("needs_files", false)) {
      Diff hunks = Diff.parse(desk.shell("git diff"));
      assertThat(Audit.of(Change.of(hunks, new Roles(List.of()), task)))
          .as("from hunks: " + path + " " + change.text("new"))
          .extracting(Suspicion::rule)
          .isEqualTo(expected);
    }
  }

  @Test
  void everyDetectorHasACase() {
    assertThat(CASES.stream().flatMap(each -> each.optionalText("flag").stream()).distinct())
        .containsExactlyInAnyOrderElementsOf(Audit.DETECTORS.stream().map(Detector::name).toList());
  }
}
