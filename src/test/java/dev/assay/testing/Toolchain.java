package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import dev.assay.exec.Shell;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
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

  /** Installs packages under a name, once for all tests, and returns their node_modules. */
  public static Path npm(String name, String packages) throws IOException {
    Path folder = Files.createDirectories(Path.of("target", name).toAbsolutePath());
    // Tests run in more than one process.
    try (FileChannel turn =
            FileChannel.open(
                folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        var _ = turn.lock()) {
      requireWorking(
          "cd "
              + Shell.quote(folder.toString())
              + " && { test -e node_modules/.package-lock.json || npm install --prefix . "
              + packages
              + "; }");
    }
    return folder.resolve("node_modules");
  }

  /** The reference MCP server and the ACP SDK, as their makers publish them. */
  public static Path protocols() throws IOException {
    return npm(
        "js-protocols", "@modelcontextprotocol/server-everything@2026 @agentclientprotocol/sdk@2");
  }
}
