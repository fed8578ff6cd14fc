package dev.assay.ui;

import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The lines of one pane that are on show. Only rows near the selected one are laid out. */
final class PaneLines {
  private static final int MOST_LINES_A_ROW = 3;

  private final List<Row> rows;
  private final Ruler ruler;
  private final int width;
  private final int labelWidth;
  private final int selected;
  private final int rowsThen;
  private final boolean focused;

  PaneLines(Pane pane, UiState state, Scene scene, int width) {
    this.rows = scene.rows(pane, state);
    this.ruler = scene.ruler();
    this.width = width;
    this.labelWidth =
        pane == Pane.ACTIONS
            ? 10
            : Math.min(13, rows.stream().mapToInt(row -> row.label().length() + 1).max().orElse(1));
    this.selected = scene.selected(pane, state, rows.size());
    UiState.Cursor cursor = state.cursors().get(pane);
    this.rowsThen = cursor == null ? rows.size() : Math.min(rows.size(), cursor.rowsThen());
    this.focused = scene.focus(state) == pane;
  }

  /** The lines that it would take to show every row, or {@code most} if that is fewer. */
  int wanted(int most) {
    return Math.min(
        most,
        IntStream.range(0, Math.min(most, rows.size())).map(index -> lines(index).size()).sum());
  }

  /** Which row is selected, of how many. */
  String position() {
    return rows.isEmpty() ? "" : (selected + 1) + "/" + rows.size();
  }

  /** The selected row, with rows below it for up to half the height and rows above for the rest. */
  List<List<Span>> within(int height) {
    if (rows.isEmpty() || height < 1) {
      return List.of();
    }
    List<List<Span>> below = new ArrayList<>(lines(selected));
    int next = selected + 1;
    while (next < rowsThen && below.size() < height / 2) {
      below.addAll(lines(next++));
    }
    List<List<Span>> shown = new ArrayList<>(below);
    for (int index = selected - 1;
        index >= 0 && shown.size() + lines(index).size() <= height;
        index--) {
      shown.addAll(0, lines(index));
    }
    while (next < rows.size() && shown.size() < height) {
      shown.addAll(lines(next++));
    }
    return shown.subList(0, Math.min(height, shown.size()));
  }

  private List<List<Span>> lines(int index) {
    Row row = rows.get(index);
    String text = ruler.clip(row.text(), Math.max(1, width - labelWidth) * MOST_LINES_A_ROW);
    List<List<Span>> lines =
        new ArrayList<>(
            Pages.labelled(
                new Row(row.records(), row.label(), text, row.tone()), labelWidth, width, ruler));
    if (lines.size() > MOST_LINES_A_ROW) {
      lines.subList(MOST_LINES_A_ROW, lines.size()).clear();
      Span last = lines.getLast().getLast();
      lines.set(
          MOST_LINES_A_ROW - 1,
          List.of(
              lines.getLast().getFirst(), new Span(last.text().stripTrailing() + "…", last.ink())));
    }
    if (focused && index == selected) {
      Span label = lines.getFirst().getFirst();
      lines.set(
          0,
          List.of(
              new Span(
                  label.text().substring(0, label.text().length() - 1),
                  Span.LABEL,
                  Span.Weight.SELECTED),
              new Span(" ", Tone.PLAIN),
              lines.getFirst().getLast()));
    }
    return lines;
  }
}
