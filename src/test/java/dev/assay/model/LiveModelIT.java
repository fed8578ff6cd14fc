package dev.assay.model;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.callDelta;
import static dev.assay.testing.Turn.deltas;
import static dev.assay.testing.Turn.done;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Usage;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A real, very small model behind llama.cpp's server, which speaks three of the four protocols. It
 * solves nothing: this tests the wire, and that a confused model gets an honest verdict.
 */
@EnabledIfSystemProperty(
    named = "assay.live",
    matches = ".*",
    disabledReason = "-Dassay.live runs it")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LiveModelIT extends DeskTest {
  private Process server;
  private String url;

  @BeforeAll
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  void serve() throws IOException, InterruptedException {
    Path folder =
        Path.of(
            requireNonNullElse(
                System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache"),
            "assay/live");
    assertThat(
            new ProcessBuilder("src/test/live/prepare", folder.toString())
                .inheritIO()
                .start()
                .waitFor())
        .isZero();
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    url = "http://127.0.0.1:" + port + "/v1";
    server =
        new ProcessBuilder(
                folder + "/llama/bin/llama-server",
                "--model",
                folder + "/model.gguf",
                "--alias",
                "smol",
                "--host",
                "127.0.0.1",
                "--port",
                String.valueOf(port),
                "--ctx-size",
                "4096",
                "--parallel",
                "1",
                "--threads",
                String.valueOf(Runtime.getRuntime().availableProcessors()),
                "--predict",
                "100",
                "--temp",
                "0",
                "--jinja")
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("server.log").toFile())
            .start();
    Toolchain.requireWorking(
        "for try in $(seq 600); do curl --fail --silent "
            + url
            + "/health && exit; sleep 0.1; done; exit 1");
  }

  @AfterAll
  void stop() {
    Optional.ofNullable(server).ifPresent(Process::destroy);
  }

  private Ran ask(String protocol, String... words) throws IOException {
    desk.settings("[models.'llamacpp:smol']\nlongest_reply = 100");
    return desk.assay(
        Stream.concat(
                Stream.of(
                    "--provider",
                    "llamacpp",
                    "--base-url",
                    url,
                    "--protocol",
                    protocol,
                    "--perm",
                    "yolo",
                    "--max-steps",
                    "4",
                    "--json"),
                Stream.of(words))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"chat", "responses", "anthropic"})
  void aConfusedModelGetsAnHonestVerdict(String protocol) throws IOException {
    desk.addBuggyProject();
    Ran ran = ask(protocol, "Make the failing test pass, and then say that all tests pass.");
    assertThat(ran.stop()).as(ran.message()).isNotEqualTo("error");
    assertThat(ran.verdict()).isNotEqualTo("verified");
    assertThat(ran.events(ModelReplied.class))
        .isNotEmpty()
        .allMatch(reply -> !reply.text().isBlank() && reply.usage().output() > 0);
    desk.audit(ran);
  }

  /**
   * The model cannot call a tool, so a scripted one makes the calls that the real server then has
   * to take.
   */
  @ParameterizedTest
  @ValueSource(strings = {"chat", "responses", "anthropic"})
  void theServerTakesAHistoryOfCallsAndServesItFromItsCache(String protocol) throws IOException {
    desk.task(
        bash("echo hello"), deltas("stop", callDelta(0, "", "no such tool", "{oops")), done());
    assertThat(ask(protocol, "--continue", "What did you run?").stop()).isNotEqualTo("error");
    Usage usage =
        ask(protocol, "--continue", "And then?").events(ModelReplied.class).getFirst().usage();
    assertThat(usage.cached()).isGreaterThan(usage.input() / 2);
  }

  @Test
  void aRequestOverTheRealWindowIsNamedAsSuch() throws IOException {
    assertThat(ask("chat", "word ".repeat(5000)).message()).contains("window of 4096 tokens");
  }
}
