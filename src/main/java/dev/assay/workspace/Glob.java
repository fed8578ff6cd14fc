package dev.assay.workspace;

import dev.assay.config.UsageException;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/**
 * Patterns over relative paths. One without a slash matches a name in any folder, {@code **} spans
 * any number of folders, none included, and a pattern that matches a folder matches all below it.
 */
public final class Glob {
  private static final int LONGEST = 1000;
  private static final int MOST_WILDCARDS = 8;
  private static final Pattern GROUP = Pattern.compile("\\{[^}]*}");
  private static final Pattern STARS = Pattern.compile("\\*\\*?");

  /** Text that a match holds. A path that lacks one of its letters need not even be searched. */
  private record Literal(String text, long letters) {
    Literal(String text) {
      this(text, lettersOf(text));
    }
  }

  /** Every match holds one of the {@code literals}, which spares most paths the matchers. */
  private record One(List<Literal> literals, List<PathMatcher> matchers) {
    boolean matches(String path, long letters) {
      for (Literal literal : literals) {
        if ((literal.letters & ~letters) == 0 && path.contains(literal.text)) {
          Path relative = Path.of(path);
          return matchers.stream().anyMatch(matcher -> matcher.matches(relative));
        }
      }
      return false;
    }
  }

  private final List<One> patterns;

  private Glob(List<One> patterns) {
    this.patterns = patterns;
  }

  /** Matches what any of the patterns does. Throws {@link PatternSyntaxException} for a bad one. */
  public static Glob of(Collection<String> patterns) {
    return new Glob(
        patterns.stream()
            .map(Glob::bounded)
            .map(pattern ->
                new One(
                    literalsOf(pattern).stream().map(Literal::new).toList(),
                    spellings(pattern)
                        .map(each -> FileSystems.getDefault().getPathMatcher("glob:" + each))
                        .toList()))
            .toList());
  }

  /** The JDK's matcher backtracks, so each wildcard multiplies what a match can cost. */
  public static boolean isWithinLimits(String pattern) {
    return pattern.length() <= LONGEST && wildcards(pattern) <= MOST_WILDCARDS;
  }

  private static String bounded(String pattern) {
    if (!isWithinLimits(pattern)) {
      throw new PatternSyntaxException("it has over 1,000 characters or 8 wildcards", pattern, -1);
    }
    return pattern;
  }

  /** A group counts as its costliest choice, and as one at least. */
  private static long wildcards(String pattern) {
    return stars(GROUP.matcher(pattern).replaceAll("/"))
        + GROUP
            .matcher(pattern)
            .results()
            .mapToLong(group ->
                Stream.of(group.group().split(",", -1)).mapToLong(Glob::stars).reduce(1, Math::max))
            .sum();
  }

  private static long stars(String text) {
    return STARS.matcher(text).results().count();
  }

  /** One for each choice of its first group. */
  private static List<String> literalsOf(String pattern) {
    int open = pattern.indexOf('{');
    int close = pattern.indexOf('}');
    return open < 0 || close < open || pattern.contains("\\") || pattern.contains("[")
        ? List.of(literalOf(pattern))
        : Arrays.stream(pattern.substring(open + 1, close).split(",", -1))
            .map(choice ->
                literalOf(pattern.substring(0, open) + choice + pattern.substring(close + 1)))
            .toList();
  }

  /** The longest stretch of plain text before any group, class or escape. */
  private static String literalOf(String pattern) {
    String longest = "";
    for (int start = 0, at = 0; at <= pattern.length(); at++) {
      char next = at == pattern.length() ? '{' : pattern.charAt(at);
      if ("*?/{[\\".indexOf(next) >= 0 || next > 0x7f) {
        longest =
            at - start > longest.length() && !pattern.startsWith("./", start)
                ? pattern.substring(start, at)
                : longest;
        start = at + 1;
      }
      if ("{[\\".indexOf(next) >= 0) {
        break;
      }
    }
    return longest;
  }

  private static Stream<String> spellings(String pattern) {
    String trimmed = pattern.replaceFirst("/+$", "");
    String anchored = trimmed.contains("/") ? trimmed.replaceFirst("^\\.?/", "") : "**/" + trimmed;
    // The JDK's "**/" needs at least one folder.
    String spanning = anchored.replaceAll("\\*\\*/(?![^{]*})", "{**/,}");
    return Stream.of(spanning, spanning + "/**");
  }

  /** A bit for each character, which several may share. */
  private static long lettersOf(String text) {
    long letters = 0;
    for (int at = 0; at < text.length(); at++) {
      letters |= 1L << text.charAt(at);
    }
    return letters;
  }

  public boolean matches(String path) {
    long letters = lettersOf(path);
    for (One pattern : patterns) {
      if (pattern.matches(path, letters)) {
        return true;
      }
    }
    return false;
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
