package dev.assay.command;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Preferences;
import dev.assay.config.UsageException;
import dev.assay.context.Extension;
import dev.assay.context.Library;
import dev.assay.context.PluginSource;
import dev.assay.context.Plugins;
import dev.assay.exec.Programs;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.session.Session;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Installs and looks after plugins. Only the person can type it, so only they install one. */
final class PluginsCommand implements SlashCommand {
  private static final String ECC = "https://github.com/affaan-m/everything-claude-code";

  @Override
  public String usage() {
    return "/plugins [list|install FOLDER|install GIT-URL|enable NAME|disable NAME|remove NAME]";
  }

  @Override
  public String help() {
    return "Look after collections of skills, roles and commands";
  }

  @Override
  public void run(Session session, String argument) throws IOException {
    Plugins plugins = new Plugins(session.preferences().folders());
    String[] words = argument.split("\\s+", 2);
    switch (words.length == 2 ? words[0] : argument.matches("|list") ? "" : "?") {
      case "" ->
          session.tell(
              plugins.names().isEmpty()
                  ? Page.note("plugins", "none; /plugins install takes a folder or a git address")
                  : new Page(
                      "plugins",
                      plugins.names().stream()
                          .map(name -> new Row("plugin", describe(plugins, name)))
                          .toList()));
      case "install" -> install(session, words[1]);
      case "enable", "disable" -> {
        plugins.setEnabled(words[1], words[0].equals("enable"));
        session.tell(
            Page.note("plugin", words[1] + " is " + words[0] + "d, from the next task on"));
      }
      case "remove" -> {
        plugins.remove(words[1]);
        session.tell(Page.note("plugin", words[1] + " is removed"));
      }
      default -> throw new UsageException("Usage: " + usage());
    }
  }

  private static String describe(Plugins plugins, String name) {
    Optional<Plugins.Installed> about = plugins.about(name);
    return (name + " " + about.map(Plugins.Installed::version).orElse("")).strip()
        + (plugins.isEnabled(name) ? "" : " (disabled)")
        + ": "
        + plugins.contents(name)
        + about.map(installed -> ", from " + installed.source()).orElse(", from an unknown source");
  }

  private static void install(Session session, String typed) throws IOException {
    Preferences preferences = session.preferences();
    Plugins plugins = new Plugins(preferences.folders());
    PluginSource source =
        PluginSource.parse(typed, preferences.workspace(), preferences.folders().home());
    session.tell(Page.note("plugin", "reading " + source.said()));
    String name =
        plugins
            .install(
                source,
                new Programs(preferences.environment()),
                session.cancellation(),
                note ->
                    session.tell(new Page("", List.of(new Row("warning", note).in(Tone.WARNING)))))
            .name();
    session.tell(Page.note("installed", describe(plugins, name)));
  }

  /** {@code mirror} is another place that has the collection, or empty. */
  static void installEcc(Session session, String mirror) throws IOException {
    install(session, mirror.isEmpty() ? ECC : mirror);
    session.tell(
        Page.note("ecc", "/ecc-guide browses it. A task is told of the few skills that suit it"));
  }

  static void guideToEcc(Session session, String words) throws IOException {
    Plugins plugins = new Plugins(session.preferences().folders());
    String name =
        plugins.names().stream()
            .filter(each -> each.matches("ecc|everything-claude-code"))
            .findFirst()
            .orElseThrow(() ->
                new UsageException(
                    "The everything-claude-code collection is not installed; /ecc-install"
                        + " fetches it"));
    if (!plugins.isEnabled(name)) {
      throw new UsageException("It is disabled; first: /plugins enable " + name);
    }
    List<Extension> all = new ArrayList<>();
    for (Extension.Kind kind : Extension.Kind.values()) {
      Shelves.all(session, kind).stream()
          .filter(each -> each.origin().equals(name))
          .forEach(all::add);
    }
    Optional<Extension.Kind> kind = Words.find(Extension.Kind.class, words.replaceFirst("s$", ""));
    session.tell(
        words.isEmpty()
            ? new Page(
                "ecc",
                List.of(
                    new Row("plugin", describe(plugins, name)),
                    new Row(
                        "browse",
                        "/ecc-guide skills, roles or commands lists the names; /ecc-guide WORDS"
                            + " searches; /ecc-guide NAME shows one"),
                    new Row(
                        "use",
                        "/NAME runs a command or skill, and /"
                            + name
                            + ":NAME one whose name Assay has too; /role NAME TASK takes a role")))
            : kind.isPresent()
                ? Page.note(
                    words,
                    all.stream()
                        .filter(each -> each.kind() == kind.get())
                        .map(Extension::name)
                        .collect(joining(", ")))
                : Library.find(all, words)
                    .map(Shelves::page)
                    .orElseGet(() -> Shelves.list("ecc", all, words, "/ecc-guide")));
  }
}
