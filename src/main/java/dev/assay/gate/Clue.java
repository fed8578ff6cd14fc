package dev.assay.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.config.Table;
import dev.assay.workspace.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A sign that a project uses some tool.
 *
 * @param file a glob from the top of the project
 * @param contains what the file has to hold, if anything
 */
record Clue(String file, Optional<Pattern> contains) {
  private static final long LARGEST_FILE = 1 << 20;
  private static final int MOST_FILES_READ = 50;

  static Clue of(Table table) {
    return new Clue(table.text("file"), table.optionalText("contains").map(Pattern::compile));
  }

  /** Whether the project in {@code folder}, whose files are {@code paths}, shows it. */
  boolean shows(Path folder, Collection<String> paths) {
    Stream<String> candidates =
        file.matches("[\\w./-]+")
            ? Stream.of(file)
            : paths.stream().filter(Glob.of(List.of("/" + file))::matches);
    return candidates.limit(MOST_FILES_READ).map(folder::resolve).anyMatch(this::fits);
  }

  private boolean fits(Path candidate) {
    if (contains.isEmpty() || !Files.isRegularFile(candidate)) {
      return contains.isEmpty() && Files.exists(candidate);
    }
    try {
      return Files.size(candidate) <= LARGEST_FILE
          && contains.get().matcher(Files.readString(candidate, ISO_8859_1)).find();
    } catch (IOException _) {
      return false;
    }
  }
}
