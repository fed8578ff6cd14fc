package dev.assay.ui.acp;

import static java.util.stream.Collectors.toMap;

import dev.assay.config.Preferences;
import dev.assay.config.Resources;
import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.context.Mode;
import dev.assay.ledger.Jsons;
import dev.assay.session.Feed;
import dev.assay.tool.mcp.ServerSpec;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes an editor's requests, and keeps a session for each of its threads. */
public final class AcpServer {
  private static final int PROTOCOL = 1;

  /** A session that has begun. */
  public record Opened(Feed feed, Preferences preferences) {}

  /** Opens a session in a workspace, with the editor's own MCP servers. */
  public interface Opener {
    Opened open(Path workspace, List<ServerSpec> servers) throws IOException;
  }

  private final Wire wire;
  private final Opener opener;
  private final Map<String, EditorSession> sessions = new ConcurrentHashMap<>();
  private final CompletableFuture<?> stopped = new CompletableFuture<>();

  public AcpServer(InputStream in, PrintStream out, Opener opener) {
    this.wire = new Wire(in, out);
    this.opener = opener;
  }

  /** Returns once the editor has gone or {@link #stop} is called, and every run has its bundle. */
  public void serve() throws InterruptedException {
    Thread.ofPlatform()
        .name("editor")
        .daemon()
        .start(() -> {
          try {
            wire.listen(this::take);
          } catch (IOException e) {
            LoggerFactory.getLogger(AcpServer.class).warn("The editor's input failed", e);
          } finally {
            stop();
          }
        });
    stopped.join();
    for (EditorSession session : sessions.values()) {
      session.close();
    }
  }

  public void stop() {
    stopped.complete(null);
  }

  private void take(JsonNode message) {
    JsonNode id = message.path("id");
    JsonNode given = message.path("params");
    try {
      switch (message.path("method").asString("")) {
        case "initialize" -> wire.answer(id, introduction());
        case "session/new" -> open(id, given);
        case "session/prompt" -> session(given).prompt(id, given.path("prompt"));
        case "session/cancel" -> session(given).cancel();
        case "session/set_mode" -> {
          session(given).setMode(Mode.named(given.path("modeId").asString("")));
          wire.answer(id, Jsons.object());
        }
        default ->
            wire.fail(
                id,
                Wire.NO_SUCH_METHOD,
                "Assay has no method " + message.path("method").asString(""));
      }
    } catch (UsageException | IllegalArgumentException e) {
      wire.fail(id, Wire.BAD_PARAMETERS, String.valueOf(e.getMessage()));
    } catch (IOException | UncheckedIOException e) {
      wire.fail(id, Wire.FAILED, String.valueOf(e.getMessage()));
    }
  }

  private static ObjectNode introduction() {
    ObjectNode introduction = Jsons.object().put("protocolVersion", PROTOCOL);
    introduction
        .putObject("agentInfo")
        .put("name", "assay")
        .put("title", "Assay")
        .put("version", Resources.version());
    introduction.withObject("/agentCapabilities/promptCapabilities").put("embeddedContext", true);
    introduction.withObject("/agentCapabilities/mcpCapabilities").put("http", true);
    introduction.putArray("authMethods");
    return introduction;
  }

  private void open(JsonNode id, JsonNode given) throws IOException {
    Path workspace = Path.of(given.path("cwd").asString(""));
    if (!workspace.isAbsolute()) {
      throw new UsageException("cwd must be an absolute path");
    }
    Opened opened =
        opener.open(
            workspace, given.path("mcpServers").valueStream().map(AcpServer::server).toList());
    String name = UUID.randomUUID().toString();
    EditorSession session = new EditorSession(name, opened, wire);
    sessions.put(name, session);
    ObjectNode answer = Jsons.object().put("sessionId", name);
    ArrayNode modes =
        answer
            .putObject("modes")
            .put("currentModeId", opened.preferences().settings().text(Setting.MODE))
            .putArray("availableModes");
    Mode.all()
        .forEach(mode ->
            modes
                .addObject()
                .put("id", mode.name())
                .put("name", mode.name())
                .put("description", mode.help()));
    wire.answer(id, answer);
    session.start();
  }

  private static ServerSpec server(JsonNode given) {
    boolean isRemote = given.has("url");
    return new ServerSpec(
        given.path("name").asString(""),
        isRemote
            ? List.of()
            : Stream.concat(Stream.of(given.path("command")), given.path("args").valueStream())
                .map(item -> item.asString(""))
                .toList(),
        given.path("url").asString(""),
        given
            .path(isRemote ? "headers" : "env")
            .valueStream()
            .collect(
                toMap(
                    each -> each.path("name").asString(""),
                    each -> each.path("value").asString(""),
                    (_, later) -> later)));
  }

  private EditorSession session(JsonNode given) {
    return Optional.ofNullable(sessions.get(given.path("sessionId").asString("")))
        .orElseThrow(() ->
            new UsageException("There is no session " + given.path("sessionId").asString("")));
  }
}
