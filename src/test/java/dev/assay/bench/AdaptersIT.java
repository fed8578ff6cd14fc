package dev.assay.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import dev.assay.exec.Shell;
import dev.assay.testing.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the adapters' own tests, which drive the packaged program from the real harnesses. */
class AdaptersIT {
  private static final Path HARNESSES =
      Path.of(
          System.getenv().getOrDefault("XDG_CACHE_HOME", System.getenv("HOME") + "/.cache"),
          "assay/harnesses");

  @ParameterizedTest
  @CsvSource({"harbor, test_containers.py", "exgentic, test_hosts.py"})
  void theyPassWithNoNetwork(String environment, String tests, @TempDir Path folder)
      throws IOException {
    Toolchain.require("bwrap");
    Path python = HARNESSES.resolve(environment + "/bin/python");
    Toolchain.require(
        Files.isExecutable(python), "src/test/adapters/prepare installs the harnesses");
    Programs.Printed printed =
        Toolchain.shell(
            Path.of("src/test/adapters"),
            "bwrap --dev-bind / / --unshare-net "
                + Shell.quote(python.toString())
                + " -B -m pytest -q -p no:cacheprovider --basetemp "
                + Shell.quote(folder.toString())
                + " "
                + tests);
    assertThat(printed.exitCode()).as(printed.text() + printed.errors()).isZero();
  }
}
