package dev.assay.ui;

import dev.assay.projection.Tone;
import dev.assay.verify.Words;

/**
 * Printable text in one style.
 *
 * @param ink the name of its entry in the theme
 */
public record Span(String text, String ink, Weight weight) {
  static final String LABEL = "label";
  static final String RULE = "rule";
  static final String NARRATIVE = "narrative";
  static final String CODE = "code";

  /** Emphasis that shows with colour off too. */
  public enum Weight {
    NORMAL,
    BOLD,
    ITALIC,
    SELECTED
  }

  Span(String text, String ink) {
    this(text, ink, Weight.NORMAL);
  }

  Span(String text, Tone tone) {
    this(text, Words.of(tone));
  }

  Span with(Weight other) {
    return new Span(text, ink, other);
  }
}
