package dev.assay.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.junit.jupiter.api.Test;

class SizeLimitTest {
  /** Like a pipe, it does not tell its size. */
  private static InputStream piped(int bytes) {
    return new SequenceInputStream(
        InputStream.nullInputStream(), new ByteArrayInputStream(new byte[bytes]));
  }

  @Test
  void theLastByteIsTakenAndOneMoreIsRefused() throws IOException {
    SizeLimit limit = new SizeLimit(1);
    assertThat(limit.require(piped(1 << 20), "It").length).isEqualTo(1 << 20);
    assertThatThrownBy(() -> limit.require(piped((1 << 20) + 1), "It"))
        .isInstanceOf(UsageException.class)
        .hasMessage("It is larger than 1 MiB");
  }
}
