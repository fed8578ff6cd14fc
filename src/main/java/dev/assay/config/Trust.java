package dev.assay.config;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.verify.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The part of a project's settings that could send the person's keys or code elsewhere. It counts
 * only once they have agreed to it, and only for as long as it stays as it was then.
 */
public final class Trust {
  private static final String FORMAT = "assay-trust-1 ";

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
            Stream.of("providers"))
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
    return FORMAT + Sha256.of(guarded.toString());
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
        + " says where your keys and code are sent:"
        + guarded.entrySet().stream()
            .map(each -> "\n  " + each.getKey() + " = " + each.getValue())
            .collect(joining());
  }

  public void give() throws IOException {
    Files.writeString(folders.ensure("trust").resolve(fileName()), seal());
  }

  /** The project's settings, without what has not been agreed to. */
  Table admitted() {
    return isGiven
        ? project
        : new Table(
            project.node().<ObjectNode>deepCopy().remove(guarded.keySet()), project.file(), "");
  }
}
