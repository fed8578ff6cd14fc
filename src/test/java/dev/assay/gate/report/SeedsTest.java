package dev.assay.gate.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SeedsTest {
  @ParameterizedTest
  @EnumSource
  void everySeedAndEveryPrefixGivesTestsOrANamedError(TestFormat format) throws IOException {
    File[] seeds = new File("fuzz/seeds/report").listFiles();
    assertThat(seeds).isNotEmpty();
    for (File seed : seeds) {
      byte[] bytes = Files.readAllBytes(seed.toPath());
      for (int length = 0; length <= bytes.length; length++) {
        try {
          assertThat(format.read(new ByteArrayInputStream(bytes, 0, length)))
              .noneMatch(test -> test.id().contains("aaaa"));
        } catch (ReportException e) {
          assertThat(e).message().isNotBlank();
        }
      }
    }
  }
}
