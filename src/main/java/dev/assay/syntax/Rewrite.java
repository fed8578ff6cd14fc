package dev.assay.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.projection.Excerpt;

/** Other text for one piece of a file. */
public record Rewrite(Node at, String text) {
  /** The change in a few words, on one line. */
  public String describe() {
    return brief(at.text()) + " → " + (text.isBlank() ? "nothing" : brief(text));
  }

  /** A piece of code on one short line, as text. */
  public static String brief(String code) {
    String line = new String(code.getBytes(ISO_8859_1), UTF_8).strip().replaceAll("\\s+", " ");
    return Excerpt.of(line, 60);
  }
}
