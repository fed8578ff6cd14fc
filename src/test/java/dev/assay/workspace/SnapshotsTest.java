package dev.assay.workspace;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.ChangedFile;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SnapshotsTest extends DeskTest {
  private static List<String> changed(Ran ran) {
    return ran.events(ChangeCaptured.class).getLast().files().stream()
        .map(ChangedFile::path)
        .toList();
  }

  @Test
  void uncommittedWorkIsPartOfTheBaseAndGitIsNeverTouched() throws IOException {
    desk.addBuggyProject();
    desk.commit();
    desk.shell("echo staged > staged; git add staged; echo loose > loose");
    String state = "find .git -type f -exec cksum {} + | sort";
    String before = desk.shell(state);
    assertThat(changed(desk.task(Desk.fix(), done()))).containsExactly("lib.sh");
    assertThat(desk.shell(state)).isEqualTo(before);
    assertThat(changed(desk.task("--base HEAD", done())))
        .containsExactly("lib.sh", "loose", "staged");
  }

  @Test
  void aChangeCannotHideAFileByIgnoringIt() throws IOException {
    desk.put(".gitignore", "*.log\n");
    assertThat(
            changed(
                desk.task(
                    bash(
                        "echo hidden >> .gitignore; touch hidden a.log; echo '* -diff' >"
                            + " .gitattributes"),
                    done())))
        .containsExactly(".gitattributes", ".gitignore", "hidden");
  }

  @Test
  void norByDressingItsFolderAsAVirtualEnvironment() throws IOException {
    desk.put("lib/untracked.txt", "old\n");
    Ran ran = desk.task(bash("touch lib/pyvenv.cfg; echo new > lib/untracked.txt"), done());
    assertThat(ran.events(ChangeCaptured.class).getLast().patch()).contains("-old\n+new\n");
  }

  @Test
  void oddNamesAndNestedRepositoriesAreCaptured() throws IOException {
    assertThat(
            changed(
                desk.task(
                    bash("git init -q inner; echo 1 | tee inner/a 'sp ace' '\u00e9\"q' ./-dash"),
                    done())))
        .containsExactlyInAnyOrder("inner/a", "sp ace", "\u00e9\"q", "-dash");
  }

  @ParameterizedTest
  @CsvSource({
    "*.py, a/b.py, true",
    "src/**/*.py, src/b.py, true",
    "tests, a/tests/b/c, true",
    "/tests, a/tests/b, false",
    "src/*.py, src/a/b.py, false",
    "**, a, true"
  })
  void globsFollowIgnoreFileHabits(String pattern, String path, boolean matches) {
    assertThat(Glob.of(List.of(pattern)).matches(path)).isEqualTo(matches);
  }
}
