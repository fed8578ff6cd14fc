package dev.assay.context;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Folders;
import dev.assay.config.Resources;
import dev.assay.projection.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The skills, roles and commands at hand. Of two with one name, the nearer to the project wins. */
public final class Library {
  static final String IN_PROJECT = ".agents";
  static final String SKILL_FILE = "SKILL.md";
  private static final String BUILT_IN = "assay";
  private static final int LONGEST_DESCRIPTION = 1024;
  private static final int DEEPEST = 4;
  private static final int MOST_FILES = 2000;

  private record Shelf(String origin, Path folder) {}

  private final Reach reach;
  private final Consumer<String> complaints;

  /** A file that is broken is named to {@code complaints}, and left out. */
  public Library(Reach reach, Consumer<String> complaints) {
    this.reach = reach;
    this.complaints = complaints;
  }

  /** All of a kind, also those that another of their name hides. */
  public List<Extension> all(Extension.Kind kind) {
    return Stream.concat(
            installed(kind).stream(), kind.builtIn().stream().map(name -> builtIn(kind, name)))
        .toList();
  }

  /** Each command by the shortest name that reaches it, with what it does. */
  public List<Row> commands() {
    Set<String> names = new HashSet<>();
    return all(Extension.Kind.COMMAND).stream()
        .map(each ->
            new Row(
                "/" + (names.add(each.name()) ? each.name() : each.fullName()), each.description()))
        .toList();
  }

  /** One of each name. */
  public static List<Extension> visible(List<Extension> all) {
    Set<String> names = new HashSet<>();
    return all.stream().filter(each -> names.add(each.name())).toList();
  }

  public static Optional<Extension> find(List<Extension> all, String name) {
    return all.stream()
        .filter(each -> each.name().equals(name) || each.fullName().equals(name))
        .findFirst();
  }

  /** Those that are not built in. */
  List<Extension> installed(Extension.Kind kind) {
    Folders folders = reach.folders();
    List<Shelf> shelves =
        new ArrayList<>(
            List.of(
                new Shelf("project", reach.root().resolve(IN_PROJECT)),
                new Shelf("project", reach.top().resolve(IN_PROJECT)),
                new Shelf("learned", reach.kept()),
                new Shelf("user", folders.config()),
                new Shelf("user", folders.home().resolve(IN_PROJECT))));
    new Plugins(folders)
        .enabledFolders()
        .forEach(folder -> shelves.add(new Shelf(String.valueOf(folder.getFileName()), folder)));
    Set<Path> seen = new HashSet<>();
    List<Extension> found = new ArrayList<>();
    for (Shelf shelf : shelves) {
      for (Path file :
          seen.add(shelf.folder())
              ? firstOf(filesIn(kind, shelf.folder().resolve(kind.folder())), reach, complaints)
              : List.<Path>of()) {
        try {
          found.add(read(kind, reach.admit(file), shelf.origin()));
        } catch (IOException e) {
          complaints.accept(reach.skipped(file, e));
        }
      }
    }
    return found;
  }

  /** As many files of one folder as are read. */
  static List<Path> firstOf(List<Path> files, Reach reach, Consumer<String> complaints) {
    if (files.size() > MOST_FILES) {
      complaints.accept(
          reach.name(files.get(MOST_FILES))
              + " and all after it are skipped: a folder is read up to 2,000 files");
    }
    return files.stream().limit(MOST_FILES).toList();
  }

  static Extension read(Extension.Kind kind, Path file, String origin) throws IOException {
    Sheet sheet = Sheet.read(file);
    String byFile =
        kind == Extension.Kind.SKILL
            ? String.valueOf(requireNonNull(file.getParent()).getFileName())
            : String.valueOf(file.getFileName()).replaceFirst("\\.md$", "");
    String name =
        kind != Extension.Kind.COMMAND && Extension.isName(sheet.field("name"))
            ? sheet.field("name")
            : byFile;
    if (!Extension.isName(name)) {
      throw new IOException("a name is up to 64 letters, digits, dots and dashes");
    } else if (sheet.body().isEmpty()) {
      throw new IOException("it has no instructions");
    } else if (kind == Extension.Kind.SKILL && sheet.field("description").isEmpty()) {
      throw new IOException("it needs front matter, between two --- lines, with a description");
    }
    return new Extension(kind, name, descriptionOf(sheet), origin, sheet, Optional.of(file));
  }

  private static String descriptionOf(Sheet sheet) {
    String written = sheet.field("description");
    String text =
        written.isEmpty()
            ? sheet.body().lines().findFirst().orElseThrow().replaceFirst("^#+ *", "")
            : written;
    return text.substring(0, Math.min(text.length(), LONGEST_DESCRIPTION));
  }

  static Extension builtIn(Extension.Kind kind, String name) {
    try {
      Sheet sheet = Sheet.parse(Resources.text(Library.class, kind.folder() + "/" + name + ".md"));
      return new Extension(kind, name, descriptionOf(sheet), BUILT_IN, sheet, Optional.empty());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<Path> filesIn(Extension.Kind kind, Path folder) {
    return kind == Extension.Kind.SKILL ? skillsIn(folder, DEEPEST).toList() : markdownIn(folder);
  }

  private static Stream<Path> skillsIn(Path folder, int depth) {
    return folder.resolve(SKILL_FILE).toFile().exists()
        ? Stream.of(folder.resolve(SKILL_FILE))
        : depth == 0
            ? Stream.empty()
            : children(folder).flatMap(child -> skillsIn(child, depth - 1));
  }

  static List<Path> markdownIn(Path folder) {
    return markdownIn(folder, DEEPEST).toList();
  }

  private static Stream<Path> markdownIn(Path path, int depth) {
    return path.toString().endsWith(".md")
        ? Stream.of(path).filter(file -> !file.endsWith("README.md"))
        : depth == 0
            ? Stream.empty()
            : children(path).flatMap(child -> markdownIn(child, depth - 1));
  }

  /** What a folder holds that is not hidden, in order; nothing if it is no folder. */
  static Stream<Path> children(Path folder) {
    return Arrays.stream(requireNonNullElse(folder.toFile().list(), new String[0]))
        .filter(name -> !name.startsWith(".") && !name.equals("node_modules"))
        .sorted()
        .map(folder::resolve);
  }
}
