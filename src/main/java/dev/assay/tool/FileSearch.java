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
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Finds the files that {@code grep} and {@code glob} look at. Credentials are never among them. */
public final class FileSearch {
  private static final int MOST_SHOWN = 200;
  private static final int MOST_WALKED = 200_000;

  private final PathPolicy policy;
  private final Supplier<Inventory> inventory;
  private final Ripgrep ripgrep;

  public FileSearch(PathPolicy policy, Supplier<Inventory> inventory, Ripgrep ripgrep) {
    this.policy = policy;
    this.inventory = inventory;
    this.ripgrep = ripgrep;
  }

  /**
   * The files at or below {@code path} that match, in order, less some that cannot hold the {@code
   * content}. Ignored ones count only if it names them. Each is looked at only as the stream is
   * read.
   */
  Stream<Path> files(String path, String pattern, Optional<String> content)
      throws ToolException, IOException {
    Path start = policy.resolve(path).toRealPath();
    String prefix = start.equals(policy.root()) ? "" : policy.name(start) + "/";
    try {
      Glob glob = Glob.of(List.of(pattern));
      Predicate<String> matches =
          name ->
              glob.matches(name)
                  || (!prefix.isEmpty()
                      && name.startsWith(prefix)
                      && glob.matches(name.substring(prefix.length())));
      return names(start, prefix, matches, content)
          .map(policy.root()::resolve)
          .filter(file -> Files.isRegularFile(file, NOFOLLOW_LINKS) && !policy.isOffLimits(file));
    } catch (PatternSyntaxException e) {
      throw new ToolException(pattern + " is no valid glob: " + e.getDescription());
    }
  }

  private Stream<String> names(
      Path start, String prefix, Predicate<String> matches, Optional<String> content)
      throws IOException {
    Inventory known = inventory.get();
    if (!Files.isDirectory(start) || !policy.isInside(start) || !known.covers(prefix)) {
      try (Stream<Path> all = Files.walk(start)) {
        return all
            .limit(MOST_WALKED)
            .filter(file -> !start.relativize(file).startsWith(".git"))
            .map(policy::name)
            .toList()
            .stream()
            .sorted()
            .filter(matches);
      } catch (UncheckedIOException e) {
        throw e.getCause();
      }
    }
    Optional<List<String>> proposed = ripgrep.files(prefix, content, known.skipped());
    return (proposed.isPresent()
            ? known.counting(proposed.get(), matches)
            : known.list().files().stream().filter(matches))
        .filter(name -> name.startsWith(prefix));
  }

  String name(Path file) {
    return policy.name(file);
  }

  static boolean isFull(List<String> lines) {
    return lines.size() > MOST_SHOWN;
  }

  static Result show(Stream<String> found) {
    List<String> lines = found.limit(MOST_SHOWN + 1).toList();
    String shown = lines.stream().limit(MOST_SHOWN).collect(joining("\n"));
    return Result.of(
        lines.isEmpty()
            ? "[nothing found]"
            : shown + (isFull(lines) ? "\n[there is more; narrow the search]" : ""));
  }
}
