package dev.assay.projection;

/** The start of a long text, for a list or a row. */
public final class Excerpt {
  private Excerpt() {}

  /** At most {@code longest} characters, none of them split, and a mark if there were more. */
  public static String of(String text, int longest) {
    return text.length() <= longest
        ? text
        : text.substring(0, text.offsetByCodePoints(longest + 1, -1)) + "…";
  }
}
