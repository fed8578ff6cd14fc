package dev.assay.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Trash;
import dev.assay.testing.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class DiffTest {
  @Provide
  Arbitrary<List<String>> lines() {
    return Arbitraries.of(
            "a", "b", "", "-- a/x", "++ b/x", "diff --git a/y b/y", "@@ -1 +1 @@", "\\ odd", "c\r")
        .list()
        .ofMaxSize(12);
  }

  @Property(tries = 60, seed = "51")
  void whatGitPrintsIsReadBackLineForLine(
      @ForAll("lines") List<String> before, @ForAll("lines") List<String> after)
      throws IOException {
    Path folder = Files.createTempDirectory("diff");
    Files.write(folder.resolve("old"), before);
    Files.write(folder.resolve("new"), after);
    Diff diff = Diff.parse(Toolchain.shell(folder, "git diff --no-index -U99 old new").text());
    Trash.delete(folder);
    assertThat(diff.files())
        .hasSize(before.equals(after) ? 0 : 1)
        .allSatisfy(file -> {
          assertThat(
                  file.lines().stream()
                      .filter(
                          line -> line.kind() == Diff.Kind.KEPT || line.kind() == Diff.Kind.ADDED)
                      .map(Diff.Line::text))
              .containsExactlyElementsOf(after);
          assertThat(file.removed())
              .allMatch(line -> before.get(line.before() - 1).equals(line.text()));
        });
  }
}
