package dev.assay.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** The limits on a model's silence, against a server that never leaves the socket idle. */
class SilenceTest extends DeskTest {
  private static final String PING = "data: {\"type\":\"ping\"}\n\n: still here\n\n";
  private static final String WORD = "data: {\"choices\":[{\"delta\":{\"content\":\"a \"}}]}\n\n";

  @Test
  void pingsAreNoStartOfAReply() throws IOException {
    Ran ran = against("--first-token-timeout-sec", _ -> PING);
    assertThat(ran.stop()).isEqualTo("stalled");
    assertThat(ran.message()).contains("--first-token-timeout-sec");
  }

  @Test
  void pingsDoNotKeepAReplyGoing() throws IOException {
    Ran ran = against("--stall-timeout-sec", at -> at == 0 ? WORD : PING);
    assertThat(ran.stop()).isEqualTo("stalled");
    assertThat(ran.message()).contains("--stall-timeout-sec");
  }

  @Test
  void aReplyMayLastLongerThanItsLongestSilence() throws IOException {
    Ran ran = against("--stall-timeout-sec", at -> at < 40 ? WORD : Turn.done().body());
    assertThat(ran.stop()).isEqualTo("completed");
  }

  private Ran against(String limit, IntFunction<String> events) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/chat/completions",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            String event = "";
            for (int at = 0; !event.contains("[DONE]"); at++) {
              event = events.apply(at);
              exchange.getResponseBody().write(event.getBytes(UTF_8));
              exchange.getResponseBody().flush();
              LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
            }
          }
        });
    server.start();
    try {
      String url = "http://127.0.0.1:" + server.getAddress().getPort();
      return desk.assay("--json", "--model", "local:m", "--local-endpoint", url, limit, "1", "Go");
    } finally {
      server.stop(0);
    }
  }
}
