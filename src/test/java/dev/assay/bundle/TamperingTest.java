package dev.assay.bundle;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Trash;
import dev.assay.testing.Desk;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** Whatever is done to a bundle's files, {@code assay verify} says that it is damaged. */
class TamperingTest {
  private Path folder;
  private Desk desk;
  private Path bundle;
  private List<Path> files;

  @BeforeProperty
  void makeBundle() throws IOException {
    folder = Files.createTempDirectory("tampering");
    desk = new Desk(folder);
    desk.addBuggyProject();
    bundle = desk.task(bash("seq 3000"), Desk.fix(), done()).bundle();
    try (Stream<Path> all = Files.walk(bundle)) {
      files = all.filter(Files::isRegularFile).sorted().toList();
    }
    assertThat(files).hasSizeGreaterThan(8);
  }

  @AfterProperty
  void removeBundle() throws IOException {
    assertThat(desk.assay("verify", bundle.toString()).exit()).isZero();
    Trash.delete(folder);
  }

  @Property(tries = 600, seed = "21")
  void changingAnyByteFails(
      @ForAll @IntRange(max = 99) int which,
      @ForAll int place,
      @ForAll @IntRange(min = 1, max = 255) int bits)
      throws IOException {
    Path file = files.get(which % files.size());
    byte[] changed = Files.readAllBytes(file);
    changed[Math.floorMod(place, changed.length)] ^= (byte) bits;
    assertDamagedWith(file, changed);
  }

  @Property(tries = 100, seed = "22")
  void cuttingOrExtendingAnyFileFails(@ForAll @IntRange(max = 99) int which, @ForAll boolean longer)
      throws IOException {
    Path file = files.get(which % files.size());
    assertDamagedWith(
        file,
        longer
            ? (Files.readString(file, ISO_8859_1) + "\n").getBytes(ISO_8859_1)
            : Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 1));
  }

  @Property(seed = "23")
  void removingAnyFileFails(@ForAll @IntRange(max = 20) int which) throws IOException {
    Path file = files.get(which % files.size());
    Path away = Files.move(file, folder.resolve("away"));
    assertDamaged();
    Files.move(away, file);
  }

  @Property(tries = 40, seed = "24")
  void addingAnyFileFails(
      @ForAll @AlphaChars @StringLength(min = 1, max = 4) String name,
      @ForAll boolean amongBlobs,
      @ForAll boolean isFolder)
      throws IOException {
    Path added = bundle.resolve(amongBlobs ? "blobs" : "").resolve("." + name);
    Path made = isFolder ? Files.createDirectory(added) : Files.createFile(added);
    assertDamaged();
    Files.delete(made);
  }

  private void assertDamagedWith(Path file, byte[] content) throws IOException {
    byte[] original = Files.readAllBytes(file);
    Files.write(file, content);
    try {
      assertDamaged();
    } finally {
      Files.write(file, original);
    }
  }

  private void assertDamaged() {
    Ran ran = desk.assay("verify", bundle.toString());
    assertThat(ran.exit()).isEqualTo(1);
    assertThat(ran.out()).startsWith("intact: no").doesNotContain("verdict:");
  }
}
