package dev.assay.ui;

import dev.assay.projection.Tone;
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

  void put(List<List<Span>> lines, int column, int top, int width) {
    for (int index = 0; index < lines.size(); index++) {
      put(column, top + index, width, lines.get(index));
    }
  }

  /** A rule with a name in it. Brackets mark the focus, so that it shows with no colour. */
  void title(String name, boolean focused, String position, int column, int row, int width) {
    String head = focused ? "[" + name + "]" : " " + name + " ";
    String tail = position.isEmpty() ? "" : " " + position + " ";
    put(
        column,
        row,
        width,
        List.of(
            new Span("─", Span.RULE),
            focused ? new Span(head, Span.LABEL, Span.Weight.BOLD) : new Span(head, Tone.PLAIN),
            new Span("─".repeat(Math.max(0, width - head.length() - tail.length() - 2)), Span.RULE),
            new Span(tail, Tone.MUTED),
            new Span("─", Span.RULE)));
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
