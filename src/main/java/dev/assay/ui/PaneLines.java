package dev.assay.ui;

import dev.assay.projection.Tone;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The lines of one pane that are on show. Only rows near the selected one are laid out. */
final class PaneLines {
  private static final int MOST_LINES_A_ROW = 3;

  private final Pane pane;
  private final List<Item> items;
  private final Typesetter type;
  private final int width;
  private final int labelWidth;
  private final UiState.Cursor cursor;
  private final boolean isMarked;
  private final Map<Integer, List<List<Span>>> laidOut = new HashMap<>();

  PaneLines(Pane pane, UiState state, Scene scene, int width) {
    this.pane = pane;
    this.items = scene.items(pane, state);
    this.type = scene.type();
    this.width = width;
    this.labelWidth =
        pane == Pane.ACTIONS
            ? 0
            : Math.min(
                13,
                items.stream().mapToInt(item -> item.row().label().length() + 1).max().orElse(1));
    this.cursor = scene.cursor(pane, state, items.size());
    this.isMarked = scene.focus(state) == pane;
  }

  /** The lines that it would take to show every row, or {@code most} if that is fewer. */
  int wanted(int most) {
    return pane == Pane.ACTIONS && !items.isEmpty()
        ? most
        : Math.min(
            most,
            IntStream.range(0, Math.min(most, items.size()))
                .map(index -> lines(index).size())
                .sum());
  }

  /** Which row is selected, of how many. */
  String position() {
    return items.isEmpty() ? "" : (cursor.row() + 1) + "/" + items.size();
  }

  /**
   * The selected line, with lines below it for up to half the height and lines above for the rest.
   */
  List<List<Span>> within(int height) {
    if (items.isEmpty() || height < 1) {
      return List.of();
    }
    List<List<Span>> own = new ArrayList<>(lines(cursor.row()));
    int line = Math.min(cursor.line(), own.size() - 1);
    int markedLine = own.size() <= height && cursor.line() >= own.size() ? 0 : line;
    if (isMarked) {
      own.set(markedLine, marked(own.get(markedLine)));
    }
    List<List<Span>> above = new ArrayList<>(own.subList(0, line));
    List<List<Span>> below = new ArrayList<>(own.subList(line, own.size()));
    int next = cursor.row() + 1;
    for (; next < Math.min(items.size(), cursor.rowsThen()) && below.size() < height; next++) {
      below.addAll(lines(next));
    }
    int roomAbove = height - Math.min(below.size(), height / 2 + 1);
    for (int index = cursor.row() - 1; index >= 0 && above.size() < roomAbove; index--) {
      above.addAll(0, lines(index));
    }
    for (; next < items.size() && above.size() + below.size() < height; next++) {
      below.addAll(lines(next));
    }
    return Stream.concat(above.stream().skip(Math.max(0, above.size() - roomAbove)), below.stream())
        .limit(height)
        .toList();
  }

  private static List<Span> marked(List<Span> line) {
    String label = line.getFirst().text();
    int end = label.endsWith(" ") ? label.length() - 1 : label.length();
    return Stream.concat(
            Stream.of(
                new Span(label.substring(0, end), Span.LABEL, Span.Weight.SELECTED),
                new Span(label.substring(end), Tone.PLAIN)),
            line.stream().skip(1))
        .toList();
  }

  private List<List<Span>> lines(int index) {
    return pane == Pane.ACTIONS
        ? type.action(items.get(index), width)
        : laidOut.computeIfAbsent(
            index,
            _ -> type.cut(type.row(items.get(index).row(), labelWidth, width), MOST_LINES_A_ROW));
  }
}
