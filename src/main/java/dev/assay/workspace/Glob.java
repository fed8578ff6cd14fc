package dev.assay.workspace;

import dev.assay.config.UsageException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Collection;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Patterns over relative paths. One without a slash matches a name in any folder, {@code **} spans
 * any number of folders, none included, and a pattern that matches a folder matches all below it.
 */
public final class Glob {
  private final List<PathMatcher> matchers;

  private Glob(List<PathMatcher> matchers) {
    this.matchers = matchers;
  }

  /** Matches what any of the patterns does. Throws {@link PatternSyntaxException} for a bad one. */
  public static Glob of(Collection<String> patterns) {
    return new Glob(
        patterns.stream()
            .flatMap(Glob::spellings)
            .map(pattern -> FileSystems.getDefault().getPathMatcher("glob:" + pattern))
            .toList());
  }

  private static Stream<String> spellings(String pattern) {
    String trimmed = pattern.replaceFirst("/+$", "");
    String anchored = trimmed.contains("/") ? trimmed.replaceFirst("^\\.?/", "") : "**/" + trimmed;
    // The JDK's "**/" needs at least one folder.
    String spanning = anchored.replaceAll("\\*\\*/(?![^{]*})", "{**/,}");
    return Stream.of(spanning, spanning + "/**");
  }

  public boolean matches(String path) {
    Path relative = Path.of(path);
    return matchers.stream().anyMatch(matcher -> matcher.matches(relative));
  }

  /** As {@link #of}, for patterns that the person gave at {@code where}. */
  public static Glob checked(Collection<String> patterns, String where) {
    try {
      return of(patterns);
    } catch (PatternSyntaxException e) {
      throw new UsageException(where + " is no valid glob: " + e.getDescription(), e);
    }
  }
}
