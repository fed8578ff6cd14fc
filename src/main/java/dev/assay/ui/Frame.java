package dev.assay.ui;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One picture of the screen, as text to be put at places. */
public final class Frame {
  /** A cell, counted from 0. */
  public record Place(int column, int row) {}

  /** A span and where it starts. */
  public record Placed(Place place, Span span) {}

  private final Ruler ruler;
  private final List<Placed> spans = new ArrayList<>();
  private @Nullable Place caret;

  Frame(Ruler ruler) {
    this.ruler = ruler;
  }

  /** Puts spans side by side, cutting them at {@code width}, and returns the column after them. */
  int put(int column, int row, int width, List<Span> line) {
    int at = column;
    for (Span span : line) {
      String text = ruler.clip(span.text(), column + width - at);
      spans.add(new Placed(new Place(at, row), new Span(text, span.ink(), span.weight())));
      at += ruler.width(text);
    }
    return at;
  }

  void putCaret(int column, int row) {
    caret = new Place(column, row);
  }

  public List<Placed> spans() {
    return Collections.unmodifiableList(spans);
  }

  /** Where the real cursor belongs, while something is being typed. */
  public Optional<Place> caret() {
    return Optional.ofNullable(caret);
  }
}
