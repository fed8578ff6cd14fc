package dev.assay.gate.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Harness;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;

/**
 * The input is a coverage report, which every format reads. {@code ROOT} in it stands for the
 * project.
 */
class CoverageFuzzTest extends Harness {
  @BeforeEach
  void addSource() throws IOException {
    Files.writeString(folder.resolve("a.js"), "one();\ntwo();\n");
  }

  @Override
  protected void check(byte[] input) throws IOException {
    byte[] report =
        new String(input, ISO_8859_1).replace("ROOT", folder.toString()).getBytes(ISO_8859_1);
    for (CoverageFormat format : CoverageFormat.values()) {
      Optional<Coverage.Lines> lines = read(format, report, 1);
      assertThat(read(format, report, 2)).as("%s, read twice", format).isEqualTo(lines);
      if (isSavedOnUnix(input)
          && !text(input).contains("\0")
          && !text(input).contains("encoding")) {
        assertThat(read(format, savedOnWindows(report), 1))
            .as("%s with CRLF", format)
            .isEqualTo(lines);
      }
      lines.ifPresent(found ->
          assertThat(found.ran().stream().allMatch(found.runnable()::get))
              .as("what ran can run")
              .isTrue());
      if (lines.isPresent() && format == CoverageFormat.LCOV) {
        lines.get().ran().stream()
            .forEach(line ->
                assertThat(text(input))
                    .as("a count above 0")
                    .containsPattern("DA:0*" + line + ",0*[1-9]"));
      }
    }
  }

  private Optional<Coverage.Lines> read(CoverageFormat format, byte[] report, int times)
      throws IOException {
    Coverage coverage = new Coverage(folder, "");
    try {
      for (int time = 0; time < times; time++) {
        format.read(new ByteArrayInputStream(report), coverage);
      }
      return coverage.of("a.js");
    } catch (ReportException _) {
      return Optional.empty();
    }
  }
}
