package dev.assay.routing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import dev.assay.config.Folders;
import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.verify.Sha256;
import dev.assay.verify.Words;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.node.StringNode;

/**
 * A small task on a small project, for measuring models.
 *
 * @param requires the programs that its tests need
 * @param check a command that the model never sees, and that passes once the task is done; may be
 *     empty
 */
public record GoldenCase(
    String name,
    TaskKind kind,
    String task,
    List<String> requires,
    Map<String, String> files,
    String check) {
  private static final List<String> BUILT_IN =
      List.of("python", "node", "go", "rust", "java", "shell");
  private static final int MOST_FILES = 200;
  private static final int MOST_BYTES = 512 << 10;

  /** The built-in ones, then the person's. */
  public static List<GoldenCase> all(Folders folders) {
    Path own = folders.config().resolve("cases");
    return Stream.concat(
            BUILT_IN.stream()
                .map(language -> Resources.toml(GoldenCase.class, "golden/" + language + ".toml")),
            Arrays.stream(
                    requireNonNullElse(
                        own.toFile().list((_, name) -> name.endsWith(".toml")), new String[0]))
                .sorted()
                .map(name -> Table.read(own.resolve(name))))
        .flatMap(file -> in(file).stream())
        .toList();
  }

  /** What a file gives at its top holds for each of its {@code cases}. */
  private static List<GoldenCase> in(Table file) {
    file.only(List.of("requires", "files", "cases"));
    if (file.tables("cases").isEmpty()) {
      throw new UsageException(file.file() + " has no [[cases]]");
    }
    return file.tables("cases").stream()
        .map(each -> of(each.only(List.of("name", "kind", "task", "files", "check")), file))
        .toList();
  }

  private static GoldenCase of(Table entry, Table file) {
    Map<String, String> files = new TreeMap<>();
    for (Table given : List.of(file.table("files"), entry.table("files"))) {
      for (String path : given.keys()) {
        if (!path.matches("(?!(.*/)?\\.(\\.|git)?(/|$))[^/\\x00]+(/[^/\\x00]+)*")) {
          throw new UsageException(given.where(path) + " is no plain path inside a project");
        }
        files.put(path, given.text(path));
      }
    }
    TaskKind kind =
        entry
            .optionalText("kind")
            .map(word ->
                Words.find(TaskKind.class, word)
                    .orElseThrow(() ->
                        UsageException.unknown(
                            entry.where("kind") + " is \"" + word + "\"",
                            Arrays.stream(TaskKind.values()).map(Words::of).toList())))
            .orElse(TaskKind.of(entry.text("task")));
    return new GoldenCase(
        entry.text("name"),
        kind,
        entry.text("task"),
        file.texts("requires"),
        files,
        entry.optionalText("check").orElse(""));
  }

  /** Adds the cases of a file to the person's own, and returns where they are kept. */
  public static Path add(Path file, Folders folders) throws IOException {
    return keep(Table.read(file), Files.readString(file), folders);
  }

  /** Adds a task on the project as it is now. */
  public static Path add(String task, Path root, Collection<String> paths, Folders folders)
      throws IOException {
    if (paths.size() > MOST_FILES
        || paths.stream().mapToLong(path -> root.resolve(path).toFile().length()).sum()
            > MOST_BYTES) {
      throw new UsageException(
          "A case holds at most 200 files and 512 KiB; choose a smaller --workspace, or write a"
              + " case file");
    }
    StringBuilder text =
        new StringBuilder(
            "[[cases]]\nname = \"own-"
                + Sha256.of(task + root).substring(0, 6)
                + "\"\ntask = "
                + quoted(task)
                + "\n\n[cases.files]\n");
    for (String path : paths) {
      try {
        if (Files.isSymbolicLink(root.resolve(path))) {
          throw new UsageException("A case holds no links, and " + path + " is one");
        }
        text.append(quoted(path))
            .append(" = ")
            .append(quoted(Files.readString(root.resolve(path))))
            .append('\n');
      } catch (CharacterCodingException e) {
        throw new UsageException("A case holds only UTF-8 text, and " + path + " is not", e);
      }
    }
    return keep(Table.parse(text.toString(), "the new case"), text.toString(), folders);
  }

  /** A JSON string is a TOML string, but for the delete character. */
  private static String quoted(String text) {
    return StringNode.valueOf(text).toString().replace("\u007f", "\\u007f");
  }

  private static Path keep(Table table, String text, Folders folders) throws IOException {
    Set<String> taken =
        all(folders).stream().map(GoldenCase::name).collect(toCollection(HashSet::new));
    List<GoldenCase> added = in(table);
    for (GoldenCase each : added) {
      if (!each.name.matches("\\w[\\w-]{0,59}") || !taken.add(each.name)) {
        throw new UsageException(
            "The name \""
                + each.name
                + "\" is taken, or is not made of letters, digits and dashes");
      }
    }
    return Files.writeString(
        Files.createDirectories(folders.config().resolve("cases"))
            .resolve(added.getFirst().name + ".toml"),
        text,
        StandardOpenOption.CREATE_NEW);
  }

  public void layOut(Path root) throws IOException {
    Files.createDirectories(root);
    for (Map.Entry<String, String> file : files.entrySet()) {
      Path path = root.resolve(file.getKey());
      Files.createDirectories(requireNonNull(path.getParent()));
      Files.writeString(path, file.getValue());
      var _ = file.getValue().startsWith("#!") && path.toFile().setExecutable(true);
    }
  }

  /**
   * Settings under which the project's one gate is the hidden check, so that it runs in the
   * sandbox.
   */
  public String checkSettings() {
    return "[gates.check]\ncommand = " + quoted(check) + "\ntimeout_sec = 300\n";
  }
}
