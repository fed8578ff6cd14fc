package dev.assay.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.eclipse.jgit.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/**
 * One boundary and what holds there for any input. {@code PatchFuzzTest} has its seeds in {@code
 * fuzz/seeds/patch}.
 */
public abstract class Harness {
  /** The only place where a harness may write. */
  @TempDir protected Path folder;

  protected abstract void check(byte[] input) throws Exception;

  /** A plain test, since Jazzer's agent would slow down every test that shares the JVM. */
  @Test
  void holdsForEverySeed() throws IOException {
    String name = getClass().getSimpleName().replace("FuzzTest", "").toLowerCase(Locale.ROOT);
    File[] seeds = new File("fuzz/seeds", name).listFiles();
    assertThat(seeds).isNotEmpty();
    for (File seed : seeds) {
      byte[] input = Files.readAllBytes(seed.toPath());
      assertThatCode(() -> check(input)).as(seed.getPath()).doesNotThrowAnyException();
    }
  }

  @FuzzTest
  @EnabledIfEnvironmentVariable(named = "JAZZER_FUZZ", matches = "1")
  void holdsForAnyInput(byte[] input) throws Exception {
    check(input);
  }

  protected static String text(byte[] input) {
    return new String(input, UTF_8);
  }

  /** The same bytes as Windows would have saved them: with a byte-order mark and CRLF. */
  protected static byte[] savedOnWindows(byte[] input) {
    return ("\u00ef\u00bb\u00bf" + new String(input, ISO_8859_1).replace("\n", "\r\n"))
        .getBytes(ISO_8859_1);
  }

  /** Whether {@link #savedOnWindows} would be the first to give it a mark or a return. */
  protected static boolean isSavedOnUnix(byte[] input) {
    return !text(input).contains("\r") && !text(input).startsWith("\uFEFF");
  }

  /** Whether a character could drive a terminal, or change the order in which text is read. */
  protected static boolean isControl(int character) {
    return Character.getType(character) == Character.CONTROL
        || Character.getDirectionality(character)
            >= Character.DIRECTIONALITY_LEFT_TO_RIGHT_EMBEDDING;
  }

  /** An empty folder, in place of the one that the last input had. */
  protected Path fresh(String name) throws IOException {
    FileUtils.delete(folder.resolve(name).toFile(), FileUtils.RECURSIVE | FileUtils.SKIP_MISSING);
    return Files.createDirectory(folder.resolve(name));
  }
}
