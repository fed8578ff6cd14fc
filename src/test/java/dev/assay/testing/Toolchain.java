package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Assumptions;

/** Programs that tests need. A missing one skips the test, but under CI it fails it. */
public final class Toolchain {
  private Toolchain() {}

  public static Path require(String program) {
    Optional<Path> found = new Programs(System.getenv()).find(program);
    require(found.isPresent(), program + " is not installed");
    return found.orElseThrow();
  }

  public static void require(boolean holds, String otherwise) {
    if (System.getenv("CI") != null) {
      assertThat(holds).as(otherwise).isTrue();
    }
    Assumptions.assumeTrue(holds, otherwise);
  }

  /** Requires that a command succeeds, such as one that imports a library. */
  public static void requireWorking(String command) throws IOException {
    require(shell(Path.of("."), command).exitCode() == 0, "this fails: " + command);
  }

  public static Programs.Printed shell(Path folder, String command) throws IOException {
    return Programs.run(
        new ProcessBuilder("bash", "-c", command).directory(folder.toFile()),
        new byte[0],
        Duration.ofMinutes(5));
  }
}
