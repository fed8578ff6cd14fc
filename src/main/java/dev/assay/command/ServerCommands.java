package dev.assay.command;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Preferences;
import dev.assay.config.UsageException;
import dev.assay.ledger.Scrubber;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.session.Prompt;
import dev.assay.session.Session;
import dev.assay.tool.mcp.Servers;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The commands about MCP servers. */
final class ServerCommands {
  private static final String STITCH_KEY = "STITCH_API_KEY";

  private ServerCommands() {}

  static void list(Session session) {
    session.requireIdle();
    List<Row> rows = new ArrayList<>();
    for (Servers.Standing server : session.workshop().servers(session.cancellation())) {
      rows.add(
          server
              .failure()
              .map(why ->
                  new Row("server", server.name() + " is skipped, as " + why).in(Tone.WARNING))
              .orElseGet(() ->
                  new Row(
                      "server",
                      server.name()
                          + ", "
                          + Words.count(server.tools().size(), "tool")
                          + ": "
                          + server.tools().stream()
                              .map(tool ->
                                  tool.spec().name().replace("mcp__" + server.name() + "__", ""))
                              .collect(joining(", ")))));
    }
    if (session.preferences().settings().trust().holdsBackPrograms()) {
      rows.add(
          new Row("trust", "what this project names does not run until you agree: assay trust")
              .in(Tone.WARNING));
    }
    session.tell(
        rows.isEmpty()
            ? Page.note("mcp", "no server is named; add [mcp.NAME] to assay.toml")
            : new Page("mcp", rows));
  }

  static void configureStitch(Session session, String argument)
      throws IOException, InterruptedException {
    Preferences preferences = session.preferences();
    if (preferences.isFromEnvironment(STITCH_KEY)) {
      session.tell(
          Page.note("stitch", "its key is the one in " + STITCH_KEY + "; /mode design uses it"));
    } else if (argument.equals("remove")) {
      preferences.saveKey(STITCH_KEY, Optional.empty());
      session.tell(Page.note("stitch", "its key is removed"));
    } else {
      String key =
          (argument.isEmpty()
                  ? session.ask(
                      new Prompt(
                          "What is your Stitch API key? It is not shown, and is kept in a file that"
                              + " only you can read.",
                          List.of(),
                          true))
                  : Optional.of(argument))
              .filter(typed -> typed.matches("[!-~]{" + Scrubber.SHORTEST_SECRET + ",}"))
              .orElseThrow(() ->
                  new UsageException(
                      "No key was kept. Make one in Stitch's settings, and give it here or in "
                          + STITCH_KEY));
      preferences.saveKey(STITCH_KEY, Optional.of(key));
      session.tell(
          Page.note("stitch", "the key is kept. /mode design uses it, and /mcp then tries it"));
    }
  }
}
