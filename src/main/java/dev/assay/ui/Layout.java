package dev.assay.ui;

import dev.assay.projection.Tone;
import dev.assay.ui.UiState.Mode;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lays out one frame: the header, the four panes, the panel and the bottom line. Pure. */
public final class Layout {
  private static final int HEADER_LINES = 2;
  private static final int NARROWEST_FOR_COLUMNS = 96;
  private static final int PROGRESS_LINES = 3;
  private static final List<Pane> SIDE = List.of(Pane.PLAN, Pane.GATES, Pane.STATUS);

  private final UiState state;
  private final Scene scene;
  private final Frame frame;

  private Layout(UiState state, Scene scene) {
    this.state = state;
    this.scene = scene;
    this.frame = new Frame(scene.ruler());
  }

  public static Frame of(UiState state, Scene scene) {
    Layout layout = new Layout(state, scene);
    Margins.draw(layout.frame, state, scene);
    layout.body(HEADER_LINES, scene.height() - HEADER_LINES - 1);
    return layout.frame;
  }

  static int readingRoom(Scene scene) {
    return Math.max(1, scene.height() - HEADER_LINES - 2);
  }

  static int panelRoom(Scene scene) {
    return Math.max(1, readingRoom(scene) / 2);
  }

  private void body(int top, int height) {
    if (state.mode() instanceof Mode.Reading reading) {
      page(
          reading.row().isPresent() ? "detail" : "keys",
          true,
          Pages.reading(reading, scene),
          reading.scroll(),
          top,
          readingRoom(scene));
      return;
    }
    int left = height;
    if (scene.hasPanel(state)) {
      List<List<Span>> lines = Pages.panel(scene);
      int room = Math.min(lines.size(), panelRoom(scene));
      left -= room + 1;
      String title =
          scene
              .view()
              .question()
              .map(question -> question.asked().approval() ? "approval" : "question from the model")
              .orElse("evidence");
      page(
          title,
          state.focus() == Pane.PANEL,
          lines,
          state.cursors().getOrDefault(Pane.PANEL, new UiState.Cursor(0, 0)).row(),
          top + left,
          room);
    }
    if (scene.width() >= NARROWEST_FOR_COLUMNS && left >= 2 * SIDE.size()) {
      int split = scene.width() * 58 / 100;
      stack(List.of(Pane.ACTIONS), 0, split, top, left);
      IntStream.range(top, top + left)
          .forEach(
              row ->
                  frame.put(split, row, 1, List.of(new Span(row == top ? "┬" : "│", Span.RULE))));
      stack(SIDE, split + 1, scene.width() - split - 1, top, left);
    } else if (left >= 2 * (SIDE.size() + 1)) {
      stack(List.of(Pane.PLAN, Pane.ACTIONS, Pane.GATES, Pane.STATUS), 0, scene.width(), top, left);
    } else {
      stack(
          List.of(state.focus() == Pane.PANEL ? Pane.ACTIONS : state.focus()),
          0,
          scene.width(),
          top,
          left);
    }
  }

  /**
   * Deals the lines out in turn to the panes that want more. Actions, or else gates, get the rest.
   */
  private void stack(List<Pane> panes, int column, int width, int top, int height) {
    List<PaneLines> contents =
        panes.stream().map(pane -> new PaneLines(pane, state, scene, width - 2)).toList();
    int[] wanted = contents.stream().mapToInt(content -> content.wanted(height)).toArray();
    int[] given = new int[panes.size()];
    int spare = height - panes.size();
    for (int round = 0; round < height; round++) {
      for (int index = 0; index < given.length && spare > 0; index++) {
        if (given[index] < Math.max(1, wanted[index])) {
          given[index]++;
          spare--;
        }
      }
    }
    given[Math.max(0, panes.indexOf(panes.contains(Pane.ACTIONS) ? Pane.ACTIONS : Pane.GATES))] +=
        Math.max(0, spare);
    int row = top;
    for (int index = 0; index < given.length; index++) {
      Pane pane = panes.get(index);
      if (column > 0 && index > 0) {
        frame.put(column - 1, row, 1, List.of(new Span("├", Span.RULE)));
      }
      boolean focused = scene.focus(state) == pane;
      title(
          Words.of(pane),
          focused,
          focused || wanted[index] > given[index] ? contents.get(index).position() : "",
          column,
          row,
          width);
      List<List<Span>> progress =
          pane == Pane.ACTIONS ? progress(width - 2, given[index] / 3) : List.of();
      List<List<Span>> lines =
          new ArrayList<>(contents.get(index).within(given[index] - progress.size()));
      lines.addAll(progress);
      put(lines, column + 1, row + 1, width - 2);
      row += given[index] + 1;
    }
  }

  private List<List<Span>> progress(int width, int room) {
    String text = scene.progress().strip();
    if (text.isEmpty() || state.cursors().containsKey(Pane.ACTIONS)) {
      return List.of();
    }
    List<String> lines = scene.ruler().wrap(text, width - 10);
    return lines
        .subList(Math.max(0, lines.size() - Math.min(room, PROGRESS_LINES)), lines.size())
        .stream()
        .map(line -> List.of(new Span("live    > ", Span.LABEL), new Span(line, Tone.NARRATIVE)))
        .toList();
  }

  private void page(
      String title, boolean focused, List<List<Span>> lines, int scroll, int top, int room) {
    int first = Math.clamp(scroll, 0, Math.max(0, lines.size() - room));
    int end = Math.min(lines.size(), first + room);
    title(
        title,
        focused,
        lines.size() > room ? "lines " + (first + 1) + "-" + end + " of " + lines.size() : "",
        0,
        top,
        scene.width());
    put(lines.subList(first, end), 1, top + 1, scene.width() - 2);
  }

  private void title(
      String name, boolean focused, String position, int column, int row, int width) {
    String head = focused ? "[" + name + "]" : " " + name + " ";
    String tail = position.isEmpty() ? "" : " " + position + " ";
    frame.put(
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

  private void put(List<List<Span>> lines, int column, int top, int width) {
    for (int index = 0; index < lines.size(); index++) {
      frame.put(column, top + index, width, lines.get(index));
    }
  }
}
