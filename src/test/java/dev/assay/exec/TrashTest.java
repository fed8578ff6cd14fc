package dev.assay.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrashTest {
  @TempDir Path parent;

  private Path named() throws IOException {
    return Trash.temporary(Map.of("TMPDIR", parent.toString()), "project");
  }

  @Test
  void aNamedFolderHasItsPathAgainOnceThatIsFree() throws IOException {
    Path first = named();
    Trash.delete(first);
    assertThat(named()).isEqualTo(first);
    assertThat(Files.getPosixFilePermissions(first))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }

  @Test
  void noTwoUsersShareOneHoweverManyThereAre() throws IOException {
    Set<Path> taken = new HashSet<>();
    for (int user = 0; user < 20; user++) {
      taken.add(named());
    }
    assertThat(taken).hasSize(20);
  }

  @Test
  void aLinkThatLiesInWaitUnderTheNameIsNotFollowed(@TempDir Path elsewhere) throws IOException {
    Path usual = named();
    Trash.delete(usual);
    Files.createSymbolicLink(usual, elsewhere);
    assertThat(named()).isNotIn(usual, elsewhere.toRealPath());
    assertThat(elsewhere).isEmptyDirectory();
  }

  @Test
  void aFolderIsNoLeftoverOfAnEarlierProcessThatHadItsPath() throws Exception {
    Process earlier = new ProcessBuilder("true").start();
    earlier.waitFor();
    assertThat(Trash.wasLeftBy(earlier.pid(), named())).isFalse();
  }
}
