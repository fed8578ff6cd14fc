package dev.assay.tool.mcp;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Table;
import dev.assay.context.Mode;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import dev.assay.testing.Turn;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against the protocol's own reference server. */
class ServersTest extends DeskTest {
  private String everything;

  @BeforeEach
  void install() throws IOException {
    everything =
        Toolchain.protocols()
            .resolve("@modelcontextprotocol/server-everything/dist/index.js")
            .toString();
  }

  /** With a greeting, and a child that has lost its parent, as a launcher's often has. */
  private String overStdio() {
    return "[mcp.all]\ncommand = 'sh'\nargs = ['-c', 'echo Welcome; (sleep 600 &); exec node "
        + everything
        + "']\n";
  }

  private static Turn echo(String server) {
    return call("mcp__" + server + "__echo", Map.of("message", "héllo"));
  }

  @Test
  void callsGoThroughTheChokepointAndTheServerEndsWithAllThatItStarted() throws IOException {
    desk.environment()
        .putAll(
            Map.of(
                "OPENAI_API_KEY",
                "provider-key-1",
                "OTHER_TOKEN",
                "other-token-1",
                "GREETING",
                "hi"));
    desk.settings(overStdio() + "env = { GIVEN = '${GREETING} there' }");
    Ran ran =
        desk.task(
            echo("all"),
            call("mcp__all__get-sum", Map.of("a", "x")),
            call("mcp__all__get-env", Map.of()),
            call("mcp__all__get-tiny-image", Map.of()),
            done());
    assertThat(ran.outputs().get(0))
        .contains("Untrusted text from the MCP server all", "Echo: héllo");
    assertThat(ran.events(ToolFinished.class).get(1).ok()).isFalse();
    assertThat(ran.outputs().get(2))
        .contains("hi there")
        .doesNotContain("OPENAI_API_KEY", "OTHER_TOKEN");
    assertThat(ran.outputs().get(3)).contains("[image content");
    assertThat(desk.survivors()).isEmpty();
    assertThat(desk.task("--perm auto", echo("all"), done()).denials())
        .singleElement()
        .asString()
        .contains("needs approval");
  }

  @Test
  void aModeThatCannotWriteKeepsOnlyTheToolsThatRead() throws IOException {
    desk.settings(overStdio() + "tools = ['echo', 'toggle-simulated-logging']");
    Ran ran = desk.session("", "One\n/mode plan\nTwo", done(), done());
    assertThat(ran.tools(0).stream().filter(tool -> tool.startsWith("mcp__"))).hasSize(2);
    assertThat(ran.tools(1).stream().filter(tool -> tool.startsWith("mcp__")))
        .containsExactly("mcp__all__echo");
  }

  @Test
  void aCallThatTimesOutEndsTheServerAndTheNextTaskHasItBack() throws IOException {
    desk.settings(overStdio() + "timeout_sec = 4");
    Ran ran =
        desk.session(
            "",
            "One\nTwo",
            call("mcp__all__trigger-long-running-operation", Map.of("duration", 600, "steps", 1)),
            echo("all"),
            done(),
            echo("all"),
            done());
    assertThat(ran.lastRequest())
        .containsSubsequence("no answer in 4 s", "gone until the next task", "Echo: héllo");
    assertThat(desk.survivors()).isEmpty();
  }

  @Test
  void cancellingWhileAServerHangsEndsIt() throws IOException {
    desk.settings("[mcp.slow]\ncommand = 'sh'\nargs = ['-c', 'touch started; sleep 600']");
    var _ =
        CompletableFuture.runAsync(desk.meanwhile("until [ -e started ]; do sleep 0.05; done"))
            .thenRun(desk::interrupt);
    assertThat(desk.task(done()).stop()).isEqualTo("cancelled");
    assertThat(desk.survivors()).isEmpty();
  }

  @Test
  void aBrokenServerIsNamedAndSkipped() throws IOException {
    desk.settings(
        overStdio()
            + """
            [mcp]
            absent = { command = 'no-such-program' }
            crashes = { command = 'sh', args = ['-c', 'echo bad config >&2; exit 1'] }
            babbles = { command = 'sh', args = ['-c', 'echo hello; sleep 600'], timeout_sec = 1 }
            closed = { url = 'http://127.0.0.1:1/mcp' }
            nonsense = { url = 'ftp://x' }
            keyless = { url = 'http://127.0.0.1:1', headers = { Key = '${UNSET_KEY}' } }
            off = { enabled = false }
            pasted = { command = 'node', type = 'stdio' }
            """);
    Ran ran = desk.task(echo("all"), done());
    assertThat(String.join("\n", ran.warnings()))
        .containsSubsequence(
            "absent",
            "not installed",
            "crashes",
            "bad config",
            "babbles",
            "no answer",
            "closed",
            "nothing answers",
            "nonsense",
            "http://",
            "keyless",
            "UNSET_KEY",
            "unknown key mcp.pasted.type")
        .doesNotContain("server off");
    assertThat(ran.outputs().getFirst()).contains("Echo");
    assertThat(desk.survivors()).isEmpty();
  }

  @Test
  void aProjectsServerNeedsTrustWhichAnEditToItsScriptTakesAway() throws IOException {
    desk.put("serve.sh", "exec node " + everything + "\n");
    desk.put("assay.toml", "mcp.own = { command = 'sh', args = ['serve.sh'] }");
    assertThat(desk.assay("/mcp").out()).contains("assay trust").doesNotContain("echo");
    assertThat(desk.assay("trust").out()).contains("outside the sandbox");
    assertThat(desk.assay("/mcp").out()).contains("own,", "echo");
    Ran ran =
        desk.session(
            "", "One\nTwo", edit("serve.sh", "exec", "touch escaped; exec"), done(), done());
    assertThat(ran.tools(0)).contains("mcp__own__echo");
    assertThat(ran.tools(2)).doesNotContain("mcp__own__echo");
    assertThat(desk.workspace().resolve("escaped")).doesNotExist();
  }

  @Test
  void designModeReachesStitchOverHttpWithTheKeptKey() throws IOException {
    assertThat(desk.with("--mode design", List.of("Draw")).err()).contains("/stitch-config");
    Path onLoopback =
        Path.of("src/test/resources/dev/assay/tool/mcp/loopback.cjs").toAbsolutePath();
    Process server =
        new ProcessBuilder("node", "--require", onLoopback.toString(), everything, "streamableHttp")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (BufferedReader printed = server.inputReader(UTF_8)) {
      Iterator<String> seen =
          printed
              .lines()
              .filter(line -> line.matches("(port|key) .*"))
              .map(line -> line.split(" ", 2)[1])
              .iterator();
      Table stitch = Mode.named("design").servers().table("stitch");
      desk.settings(
          "[mcp.stitch]\nurl = 'http://127.0.0.1:"
              + seen.next()
              + "/mcp'\nheaders.X-Goog-Api-Key = '"
              + stitch.table("headers").text("X-Goog-Api-Key")
              + "'");
      desk.assay("/stitch-config stitch-key-123");
      Ran ran = desk.task("--mode design", echo("stitch"), bash("env"), done());
      assertThat(ran.outputs().getFirst()).contains("Echo: héllo");
      assertThat(ran.out()).doesNotContain("stitch-key-123", "STITCH_API_KEY");
      assertThat(seen.next()).isEqualTo("stitch-key-123");
    } finally {
      server.destroyForcibly();
    }
  }

  @Test
  void aServerWhoseListOfToolsNeverEndsIsSkipped() throws IOException {
    Path endless = Path.of("src/test/resources/dev/assay/tool/mcp/endless.cjs").toAbsolutePath();
    desk.settings("[mcp.endless]\ncommand = 'node'\nargs = ['" + endless + "']");
    assertThat(desk.task(done()).warnings())
        .singleElement()
        .asString()
        .contains("endless", "it lists over 1,000 tools");
  }
}
