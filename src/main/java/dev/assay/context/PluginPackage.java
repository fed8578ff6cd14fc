package dev.assay.context;

import static java.util.Objects.requireNonNull;

import dev.assay.config.UsageException;
import dev.assay.ledger.Jsons;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** A plugin as its author laid it out, for this agent or another. */
final class PluginPackage {
  private static final List<String> MANIFESTS =
      List.of("plugin.json", ".claude-plugin/plugin.json", ".codex-plugin/plugin.json");

  private final Path root;
  private final PluginSource source;
  private final FolderCopy copy;
  private final List<JsonNode> manifests = new ArrayList<>();

  PluginPackage(Path root, PluginSource source) throws IOException {
    this.root = root;
    this.source = source;
    this.copy = new FolderCopy(root, _ -> false);
    for (String name : MANIFESTS) {
      if (Files.exists(root.resolve(name)) && copy.admits(root.resolve(name))) {
        manifests.add(
            Jsons.parse(Sheet.text(root.resolve(name)))
                .filter(JsonNode::isObject)
                .orElseThrow(() ->
                    new UsageException(name + " of " + source.said() + " is no JSON object")));
      }
    }
  }

  Plugins.Installed record() {
    String name = field("name").orElse(source.lastName()).strip().replaceAll("\\s+", "-");
    if (!Extension.isName(name)) {
      throw new UsageException(
          "The plugin's name is \""
              + name
              + "\"; accepted: up to 64 letters, digits, dots and dashes");
    }
    return new Plugins.Installed(
        Plugins.FORMAT,
        name,
        field("version").orElse(""),
        field("description").orElse(""),
        source.said());
  }

  private Optional<String> field(String name) {
    return manifests.stream()
        .map(manifest -> manifest.path(name).asString(""))
        .filter(value -> !value.isBlank())
        .findFirst();
  }

  /** Lays out its skills, roles and commands as the {@link Library} reads them. */
  void copyTo(Path target, Consumer<String> notes) throws IOException {
    int copied = 0;
    for (Extension.Kind kind : Extension.Kind.values()) {
      Set<String> names = new HashSet<>();
      for (Path file : files(kind, notes)) {
        try {
          if (copy.admits(file)) {
            String name = Library.read(kind, file, "").name();
            if (!names.add(name)) {
              throw new IOException("another is called " + name);
            }
            copied++;
            take(kind, file, target.resolve(kind.folder()), name);
          }
        } catch (IOException e) {
          notes.accept(root.relativize(file) + " is skipped: " + e.getMessage());
        }
      }
    }
    copy.leftOut()
        .forEach(path ->
            notes.accept(path + " is skipped: it is a link out of the plugin, or cannot be read"));
    if (copied == 0) {
      throw new UsageException(
          source.said()
              + " holds no skill, role or command. If the plugin is in a folder of a repository,"
              + " add #FOLDER to the address");
    }
    if (Files.exists(root.resolve("hooks/hooks.json"))
        || Files.exists(root.resolve(".mcp.json"))
        || manifests.stream()
            .anyMatch(manifest -> manifest.has("hooks") || manifest.has("mcpServers"))) {
      notes.accept(
          "its hooks and MCP servers are not installed; name any that you want in assay.toml");
    }
  }

  /** A fault here is the disk's or a limit's and not one file's, so it ends the install. */
  private void take(Extension.Kind kind, Path file, Path folder, String name) {
    try {
      if (kind == Extension.Kind.SKILL) {
        copy.copy(requireNonNull(file.getParent()), folder.resolve(name));
      } else {
        copy.copy(file, folder.resolve(name + ".md"));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  /** From the usual folder and any that a manifest names. A package may also be one skill. */
  private List<Path> files(Extension.Kind kind, Consumer<String> notes) {
    Set<Path> places = new LinkedHashSet<>(List.of(root.resolve(kind.folder())));
    boolean isBare = manifests.isEmpty() && !Files.exists(root.resolve(kind.folder()));
    if (kind == Extension.Kind.SKILL
        && (isBare || Files.exists(root.resolve(Library.SKILL_FILE)))) {
      places.addAll(List.of(root, root.resolve(Library.IN_PROJECT).resolve(kind.folder())));
    }
    for (JsonNode manifest : manifests) {
      JsonNode named = manifest.path(kind.folder());
      for (JsonNode path :
          named.isString()
              ? List.of(named)
              : named.valueStream().filter(JsonNode::isString).toList()) {
        Path place = root.resolve(path.asString("").replace("\0", "")).normalize();
        if (place.startsWith(root) && Files.exists(place)) {
          places.add(
              place.endsWith(Library.SKILL_FILE) ? requireNonNull(place.getParent()) : place);
        } else {
          notes.accept(
              path.asString("")
                  + " is skipped: the manifest names it, and the plugin does not hold it");
        }
      }
    }
    return places.stream()
        .flatMap(place -> Library.filesIn(kind, place).stream())
        .distinct()
        .toList();
  }
}
