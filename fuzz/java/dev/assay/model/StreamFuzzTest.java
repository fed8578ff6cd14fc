package dev.assay.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Accepts;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Jsons;
import dev.assay.testing.Harness;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import okio.Okio;

/** The input is the body of a response, which every protocol reads. */
class StreamFuzzTest extends Harness {
  private static final EventStream EVENTS =
      new EventStream(Duration.ofHours(1), Duration.ofHours(1));

  @Override
  protected void check(byte[] input) throws IOException {
    for (String name : Accepts.PROTOCOLS) {
      Protocol protocol = Protocol.named(name).orElseThrow();
      Object whole = outcome(protocol, input, Integer.MAX_VALUE);
      assertThat(outcome(protocol, input, 1 + input.length % 7))
          .as("in small chunks")
          .isEqualTo(whole);
      if (isSavedOnUnix(input)) {
        assertThat(outcome(protocol, savedOnWindows(input), Integer.MAX_VALUE))
            .as("with CRLF")
            .isEqualTo(whole);
      }
    }
  }

  /** The reply, or the kind of failure. */
  private static Object outcome(Protocol protocol, byte[] body, int chunk) throws IOException {
    InputStream in =
        new ByteArrayInputStream(body) {
          @Override
          public synchronized int read(byte[] into, int at, int most) {
            return super.read(into, at, Math.min(most, chunk));
          }
        };
    StringBuilder shown = new StringBuilder();
    Arriving arriving = new Arriving(shown::append);
    try {
      EVENTS.read(Okio.buffer(Okio.source(in)), protocol.assembly(arriving), arriving, _ -> {});
      ModelReplied reply = arriving.reply();
      assertThat(reply.text()).as("what was shown").isEqualTo(shown.toString());
      assertThat(protocol.assistant(reply, true)).as("what is sent back").isNotEmpty();
      if (reply.cut()) {
        assertThat(reply.calls())
            .as("the calls of a cut reply")
            .allMatch(call -> Jsons.parse(call.arguments()).isPresent());
      }
      if (reply.usage() != null) {
        assertThat(Math.min(reply.usage().input(), reply.usage().output()))
            .as("tokens")
            .isNotNegative();
      }
      return reply;
    } catch (ModelException e) {
      return e.kind();
    }
  }
}
