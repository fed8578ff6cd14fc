package dev.assay.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.exec.Programs;
import dev.assay.exec.Trash;
import dev.assay.testing.DeskTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A snapshot skips folders that have not changed, and must never skip one that has. */
class StampsTest extends DeskTest {
  private Snapshots open() throws IOException {
    Folders folders = Folders.from(desk.environment());
    return new Snapshots(
        new PathPolicy(desk.workspace(), desk.workspace(), folders),
        new Programs(desk.environment()),
        folders,
        Trash.temporary(desk.environment()));
  }

  @Test
  void everyKindOfChangeToSettledFilesIsSeenInThisRunAndTheNext() throws IOException {
    List<String> changes =
        List.of(
            "touch -r a/x ../then; echo 2 > a/x; touch -r ../then a/x",
            "mv b ../b; mv c b; mv ../b c",
            "chmod +x d/x",
            "rm e/x",
            "rm -r f",
            "ln -sf elsewhere g/x");
    desk.shell(
        "for each in a b c d e f g h; do mkdir $each; echo $each > $each/x; done; sleep 2.1");
    Snapshots first = open();
    String tree = first.captureBase();
    assertThat(open().captureBase()).isEqualTo(tree);
    Snapshots second = open();
    second.captureBase();
    desk.shell(String.join("; ", changes) + "; sleep 2.1");

    for (String later : List.of(second.capture(), open().captureBase())) {
      assertThat(first.store().differences(tree, later, ""))
          .containsExactly("a/x", "b/x", "c/x", "d/x", "e/x", "f/x", "g/x");
    }
  }

  @Test
  void aNewIgnoreRuleTakesAFileOutOfTheNextBase() throws IOException {
    desk.shell("mkdir a; echo 1 > a/x; echo 1 > a/y; sleep 2.1");
    open().captureBase();
    desk.put(".gitignore", "y\n");
    Snapshots next = open();
    assertThat(next.store().tree(next.captureBase()).paths()).containsExactly(".gitignore", "a/x");
  }
}
