package dev.assay.config;

import static java.util.stream.Collectors.joining;

import dev.assay.verify.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The part of a project's settings that could send the person's keys or code elsewhere, or start a
 * program. It counts only once they have agreed to it, and only for as long as it stays as it was
 * then.
 */
public final class Trust {
  private static final String FORMAT = "assay-trust-1 ";

  private static final List<String> PROGRAMS = List.of("hooks", "mcp");

  private final Table project;
  private final Map<String, JsonNode> guarded = new TreeMap<>();
  private final Path workspace;
  private final Folders folders;
  private final boolean isGiven;

  Trust(Table project, Path workspace, Folders folders) {
    this.project = project;
    this.workspace = workspace;
    this.folders = folders;
    Stream.concat(
            Arrays.stream(Setting.values()).filter(Setting::needsTrust).map(Setting::key),
            Stream.concat(Stream.of("providers"), PROGRAMS.stream()))
        .filter(project::has)
        .forEach(key -> guarded.put(key, project.node().get(key)));
    this.isGiven = guarded.isEmpty() || isOnRecord();
  }

  private boolean isOnRecord() {
    try {
      return Files.readString(folders.state().resolve("trust").resolve(fileName())).equals(seal());
    } catch (IOException _) {
      return false;
    }
  }

  private String fileName() {
    return Sha256.of(workspace.toString());
  }

  private String seal() {
    return FORMAT + Sha256.of(guarded + serverScripts());
  }

  /**
   * No sandbox holds a server, so a script that the model could rewrite is part of what is agreed
   * to.
   */
  private String serverScripts() {
    return project
        .node()
        .path("mcp")
        .valueStream()
        .flatMap(server ->
            Stream.concat(Stream.of(server.path("command")), server.path("args").valueStream()))
        .map(item -> item.asString(""))
        .filter(word -> word.matches("[^\\x00]*(\\.([cm]?[jt]s|py|rb|sh|jar)|(^|/)[^./\\x00]+)"))
        .map(workspace::resolve)
        .filter(file -> file.startsWith(workspace) && Files.isRegularFile(file))
        .map(Trust::digest)
        .collect(joining());
  }

  private static String digest(Path file) {
    try {
      return Sha256.of(file);
    } catch (IOException _) {
      return "unreadable";
    }
  }

  /** Whether it says how a model is reached, and not only what programs to start. */
  public boolean concernsTheModel() {
    return !PROGRAMS.containsAll(guarded.keySet());
  }

  /** Whether it names hooks or servers that do not run for want of trust. */
  public boolean holdsBackPrograms() {
    return PROGRAMS.stream().anyMatch(guarded::containsKey) && !stillHolds();
  }

  /** As {@link #isGiven}, with the servers' scripts as they are now. */
  boolean stillHolds() {
    return isGiven && (!guarded.containsKey("mcp") || isOnRecord());
  }

  /** Whether nothing awaits the person. */
  public boolean isGiven() {
    return isGiven;
  }

  /** Whether the project has anything that needs trust, given or not. */
  public boolean isNeeded() {
    return !guarded.isEmpty();
  }

  /** What the project asks for, to be shown to the person. */
  public String request() {
    return project.file()
        + (concernsTheModel()
            ? " says where your keys and code are sent:"
            : " names programs to run:")
        + guarded.entrySet().stream()
            .map(each -> "\n  " + each.getKey() + " = " + each.getValue())
            .collect(joining())
        + (guarded.containsKey("mcp")
            ? "\nMCP servers run with your rights, outside the sandbox."
            : "");
  }

  public void give() throws IOException {
    Files.writeString(folders.ensure("trust").resolve(fileName()), seal());
  }

  /** The project's settings, without what has not been agreed to. */
  Table admitted() {
    return isGiven
        ? project
        : new Table(
            project.node().asObject().deepCopy().remove(guarded.keySet()), project.file(), "");
  }
}
