package dev.assay.context;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Folders;
import dev.assay.config.UsageException;
import dev.assay.exec.Cancellation;
import dev.assay.exec.Programs;
import dev.assay.exec.Trash;
import dev.assay.ledger.Codec;
import dev.assay.ledger.Jsons;
import dev.assay.verify.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The plugins that the person has installed: each a folder of skills, roles and commands. */
public record Plugins(Folders folders) {
  static final int FORMAT = 1;
  private static final String RECORD = "installed.json";
  private static final String DISABLED = "disabled";

  /** What is kept of a plugin beside its files. {@code v} is this record's format. */
  public record Installed(int v, String name, String version, String description, String source) {}

  private Path folder() {
    return folders.config().resolve("plugins");
  }

  List<Path> enabledFolders() {
    return names().stream().filter(this::isEnabled).map(folder()::resolve).toList();
  }

  public List<String> names() {
    return Library.children(folder())
        .filter(Files::isDirectory)
        .map(plugin -> String.valueOf(plugin.getFileName()))
        .toList();
  }

  public boolean isEnabled(String name) {
    return !folder().resolve(name).resolve(DISABLED).toFile().exists();
  }

  /** Nothing if its record is missing, damaged or of a later format. */
  public Optional<Installed> about(String name) {
    try {
      return Jsons.parse(Files.readString(require(name).resolve(RECORD)))
          .map(node -> Codec.convert(node, Installed.class))
          .filter(installed -> installed.v() == FORMAT);
    } catch (IOException | IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  /** What it holds, as in "2 skills, 0 roles, 1 command". */
  public String contents(String name) {
    return Arrays.stream(Extension.Kind.values())
        .map(kind ->
            Words.count(
                Library.filesIn(kind, require(name).resolve(kind.folder())).size(), Words.of(kind)))
        .collect(joining(", "));
  }

  public void setEnabled(String name, boolean enabled) throws IOException {
    if (enabled) {
      Files.deleteIfExists(require(name).resolve(DISABLED));
    } else {
      Files.writeString(require(name).resolve(DISABLED), "");
    }
  }

  public void remove(String name) throws IOException {
    Trash.delete(require(name));
  }

  private Path require(String name) {
    if (!names().contains(name)) {
      throw new UsageException("No plugin is called " + name + "; /plugins lists them");
    }
    return folder().resolve(name);
  }

  /**
   * Installs a plugin, or brings one from the same source up to date. It appears whole or not at
   * all. What is left out of it is named to {@code notes}.
   */
  public Installed install(
      PluginSource source, Programs programs, Cancellation cancellation, Consumer<String> notes)
      throws IOException {
    Path work = Files.createTempDirectory(Files.createDirectories(folder()), ".installing");
    try {
      PluginPackage found =
          new PluginPackage(source.open(work.resolve("clone"), programs, cancellation), source);
      Installed installed = found.record();
      String name = installed.name();
      Path draft = Files.createDirectory(work.resolve("new"));
      found.copyTo(draft, notes);
      Files.write(draft.resolve(RECORD), Jsons.bytes(installed));
      if (names().contains(name)) {
        if (about(name).filter(old -> old.source().equals(installed.source())).isEmpty()) {
          throw new UsageException(
              "Another plugin is installed as " + name + "; first: /plugins remove " + name);
        }
        if (!isEnabled(name)) {
          Files.writeString(draft.resolve(DISABLED), "");
        }
        Files.move(folder().resolve(name), work.resolve("old"));
      }
      Files.move(draft, folder().resolve(name));
      return installed;
    } finally {
      Trash.delete(work);
    }
  }
}
