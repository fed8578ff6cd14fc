package dev.assay.model;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import okio.Buffer;
import org.junit.jupiter.api.Test;

class EventStreamTest {
  private static void read(String body) throws Exception {
    Arriving reply = new Arriving(_ -> {});
    new EventStream(Duration.ofHours(1), Duration.ofHours(1))
        .read(new Buffer().writeUtf8(body), _ -> {}, reply, _ -> {});
  }

  @Test
  void linesThatAddNothingDoNotGoOnForEver() {
    assertThatThrownBy(() -> read("\n".repeat(5_000_001)))
        .hasMessage("The model's stream has over 5,000,000 lines");
  }

  @Test
  void anEventOfManyLinesIsHeldToTheLimitOfOne() {
    assertThatThrownBy(() -> read(("data: " + "x".repeat(1 << 20) + "\n").repeat(33)))
        .hasMessage("An event of the model's stream is longer than 32 MiB");
  }
}
