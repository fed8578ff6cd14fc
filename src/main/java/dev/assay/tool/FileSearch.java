package dev.assay.tool;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.assay.workspace.Glob;
import dev.assay.workspace.Inventory;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Finds the files that {@code grep} and {@code glob} look at. Credentials are never among them. */
public final class FileSearch {
  private static final int MOST_SHOWN = 200;

  private final PathPolicy policy;
  private final Supplier<Inventory> inventory;

  public FileSearch(PathPolicy policy, Supplier<Inventory> inventory) {
    this.policy = policy;
    this.inventory = inventory;
  }

  /** The files at or below {@code path} that match. Ignored ones count only if it names them. */
  List<Path> files(String path, String pattern) throws ToolException, IOException {
    Path start = policy.resolve(path).toRealPath();
    List<Path> files =
        inventory.get().list().files().stream()
            .map(policy.root()::resolve)
            .filter(file -> file.startsWith(start))
            .toList();
    if (files.isEmpty()) {
      try (Stream<Path> all = Files.walk(start)) {
        files =
            all.limit(200_000)
                .filter(file -> !start.relativize(file).startsWith(".git"))
                .sorted()
                .toList();
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }
    try {
      Glob glob = Glob.of(List.of(pattern));
      List<Path> found = new ArrayList<>();
      for (Path file : files) {
        boolean matches =
            glob.matches(policy.name(file)) || glob.matches(start.relativize(file).toString());
        if (matches && Files.isRegularFile(file, NOFOLLOW_LINKS) && !policy.isOffLimits(file)) {
          found.add(file);
        }
      }
      return found;
    } catch (PatternSyntaxException e) {
      throw new ToolException(pattern + " is no valid glob: " + e.getDescription());
    }
  }

  String name(Path file) {
    return policy.name(file);
  }

  static boolean isFull(List<String> lines) {
    return lines.size() > MOST_SHOWN;
  }

  static Result show(List<String> lines) {
    String shown = lines.stream().limit(MOST_SHOWN).collect(joining("\n"));
    return Result.of(
        lines.isEmpty()
            ? "[nothing found]"
            : shown + (isFull(lines) ? "\n[there is more; narrow the search]" : ""));
  }
}
