package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code fuzz/plant} is too slow for every build, so this keeps its patches from going stale. */
class DefectsTest {
  static Stream<String> harnesses() {
    return Stream.of(new File("fuzz/seeds").list()).sorted();
  }

  @ParameterizedTest
  @MethodSource("harnesses")
  void eachHarnessHasADefectThatStillApplies(String harness) throws IOException {
    Programs.Printed printed =
        Toolchain.shell(Path.of("."), "git apply --check fuzz/defects/" + harness + ".patch");
    assertThat(printed.exitCode()).as(printed.errors()).isZero();
  }
}
