package dev.assay.gate.change;

import dev.assay.syntax.TestCase;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Joins the names that runners give tests with the files and functions that they are written as.
 */
public final class TestNames {
  private static final Pattern STEP = Pattern.compile("::| > ");
  private static final Pattern AFFIXES =
      Pattern.compile("^tests?_|[._-](?:tests?|spec)$|Tests?$|^Test|IT$");

  private TestNames() {}

  /** The file, class or package that a test's name starts with. */
  public static String holder(String id) {
    return STEP.split(id, 2)[0];
  }

  /** Whether a runner's name for a test is that of this function, for any of its parameters. */
  public static boolean names(String id, TestCase test) {
    String name = test.name();
    if (name.isEmpty() || !id.contains(name)) {
      return false;
    }
    return Pattern.compile("(?s)(?:::| > )" + Pattern.quote(name) + "(?:$|[\\[({/]| > |::case)")
        .matcher(id)
        .find();
  }

  /**
   * Whether the test is one of those in a file. Go and Rust do not say, so there its name decides.
   */
  public static boolean isIn(String id, String path, List<TestCase> cases) {
    return (path.endsWith(".go") || path.endsWith(".rs"))
        ? cases.stream().anyMatch(test -> names(id, test))
        : mayBeIn(id, path);
  }

  /** Whether the test could be in a file, going by their names alone. */
  public static boolean mayBeIn(String id, String path) {
    String holder = holder(id);
    if (path.endsWith(".go")) {
      String folder = path.replaceFirst("/?[^/]*$", "").replaceFirst(".*/", "");
      return id.contains("::")
          && path.endsWith("_test.go")
          && (holder.endsWith(folder) || !holder.contains("/"));
    } else if (path.endsWith(".java")) {
      return ("/" + path)
          .endsWith("/" + holder.replaceFirst("\\$.*", "").replace('.', '/') + ".java");
    }
    return path.endsWith(".rs") ? id.contains("::") : ("/" + path).endsWith("/" + holder);
  }

  /** Whether a test is named after a source file, as {@code test_pager} is after {@code pager}. */
  public static boolean isNamedAfter(String id, String path) {
    String stem = path.replaceFirst(".*/", "").replaceFirst("\\.\\w+$", "");
    if (path.endsWith(".go")) {
      return mayBeIn(id, path.replaceFirst("\\.go$", "_test.go"));
    }
    String own =
        path.endsWith(".java")
            ? holder(id).replaceAll(".*\\.|\\$.*", "")
            : holder(id).replaceFirst(".*/", "").replaceFirst("\\.\\w+$", "");
    return path.endsWith(".rs")
        ? id.contains(stem + "::")
        : AFFIXES.matcher(own).replaceAll("").equalsIgnoreCase(stem.replaceFirst("^_+", ""));
  }

  /**
   * A file that would not load fails under its own name, and once mended gives way to its tests.
   */
  public static boolean isUnder(String id, String outer) {
    return id.startsWith(outer)
        && (id.length() == outer.length() || " :./".indexOf(id.charAt(outer.length())) >= 0);
  }
}
