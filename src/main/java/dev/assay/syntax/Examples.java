package dev.assay.syntax;

import java.util.List;
import java.util.regex.Pattern;

/** The lines of a comment that a runner executes: Python's doctests, and assertions in Rust's. */
public final class Examples {
  private static final Pattern EXAMPLE =
      Pattern.compile("(?m)>>>.*(?:\\R[ \\t]*(?!>>>|\"\"\"|''')\\S.*)*|^//[/!].*\\bassert.*");

  private Examples() {}

  public static List<String> in(Node comment) {
    return EXAMPLE
        .matcher(comment.text())
        .results()
        .map(example -> example.group().strip().replaceAll("\\s+", " "))
        .toList();
  }
}
