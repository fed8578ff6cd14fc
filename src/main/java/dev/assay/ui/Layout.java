package dev.assay.ui;

import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import dev.assay.projection.Tone;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Lays out one frame: the header, the four panes, the panel, the composer and the bottom line.
 * Pure.
 */
public final class Layout {
  private static final int NARROWEST_FOR_COLUMNS = 96;
  private static final int WIDEST_SIDE = 64;
  private static final int LOWEST_FOR_STACKING = 14;
  private static final Pattern FENCE = Pattern.compile("(?m)^ *(```|~~~)");
  private static final int OUTPUT_LINES = 6;
  private static final int BAR_WIDTH = 12;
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
    int top = Margins.HEADER_LINES;
    if (state.mode() instanceof UiState.Mode.Reading reading) {
      layout.page(
          reading.page().title(),
          true,
          scene.type().page(reading.page(), scene.width() - 2),
          reading.scroll(),
          top,
          readingRoom(scene));
    } else {
      layout.body(top, scene.height() - top - 1 - new Footer(state, scene).draw(layout.frame));
    }
    return layout.frame;
  }

  static int readingRoom(Scene scene) {
    return Math.max(1, scene.height() - Margins.HEADER_LINES - 2);
  }

  static int panelRoom(UiState state, Scene scene) {
    int room = readingRoom(scene) - new Footer(state, scene).height();
    return Math.max(1, room < LOWEST_FOR_STACKING ? room : room * 2 / 3);
  }

  static List<List<Span>> panel(UiState state, Scene scene) {
    return scene
        .type()
        .page(
            new Page("", scene.items(Pane.PANEL, state).stream().map(Item::row).toList()),
            scene.width() - 2);
  }

  private static int sideWidth(Scene scene) {
    return scene.width() < NARROWEST_FOR_COLUMNS || scene.transcript().records().isEmpty()
        ? 0
        : Math.min(WIDEST_SIDE, scene.width() * 38 / 100);
  }

  static int actionWidth(Scene scene) {
    return scene.width() - sideWidth(scene) - 2;
  }

  private void body(int top, int height) {
    int left = height;
    if (scene.hasPanel(state)) {
      List<List<Span>> lines = panel(state, scene);
      int room = Math.min(lines.size(), panelRoom(state, scene));
      left -= room + 1;
      page(
          scene.asking().map(asked -> asked.question().label()).orElse("evidence"),
          state.focus() == Pane.PANEL,
          lines,
          state.cursors().getOrDefault(Pane.PANEL, new UiState.Cursor(0, 0, 0)).row(),
          top + left,
          room);
    }
    int split = scene.width() - sideWidth(scene);
    Pane alone = SIDE.contains(state.focus()) ? state.focus() : Pane.ACTIONS;
    if (left < 1) {
      return;
    } else if (sideWidth(scene) > 0) {
      stack(List.of(Pane.ACTIONS), 0, split, top, left);
      for (int row = top; row < top + left; row++) {
        frame.put(split, row, 1, List.of(new Span(row == top ? "┬" : "│", Span.RULE)));
      }
      stack(
          left >= 2 * SIDE.size() ? SIDE : List.of(alone == Pane.ACTIONS ? Pane.STATUS : alone),
          split + 1,
          sideWidth(scene) - 1,
          top,
          left);
    } else {
      stack(
          left >= LOWEST_FOR_STACKING && scene.transcript().records().isPresent()
              ? List.of(Pane.PLAN, Pane.ACTIONS, Pane.GATES, Pane.STATUS)
              : List.of(alone),
          0,
          scene.width(),
          top,
          left);
    }
  }

  /**
   * Deals the lines out in turn to the panes that want more. Actions get three a turn, and they or
   * else gates the rest.
   */
  private void stack(List<Pane> panes, int column, int width, int top, int height) {
    List<PaneLines> contents =
        panes.stream().map(pane -> new PaneLines(pane, state, scene, width - 2)).toList();
    int[] wanted = contents.stream().mapToInt(content -> content.wanted(height)).toArray();
    int[] given = new int[panes.size()];
    int spare = height - panes.size();
    for (int round = 0; round < height; round++) {
      for (int index = 0; index < given.length; index++) {
        int share =
            Math.min(
                spare,
                Math.min(
                    wanted[index] - given[index],
                    panes.get(index) == scene.focus(state) || panes.get(index) == Pane.ACTIONS
                        ? 3
                        : 1));
        given[index] += share;
        spare -= share;
      }
    }
    given[Math.max(0, panes.indexOf(panes.contains(Pane.ACTIONS) ? Pane.ACTIONS : Pane.GATES))] +=
        spare;
    int row = top;
    for (int index = 0; index < given.length; index++) {
      Pane pane = panes.get(index);
      boolean focused = scene.focus(state) == pane;
      if (column > 0 && index > 0) {
        frame.put(column - 1, row, 1, List.of(new Span("├", Span.RULE)));
      }
      boolean saysWhere =
          focused
              || (pane == Pane.ACTIONS
                  ? state.cursors().containsKey(pane)
                  : wanted[index] > given[index]);
      frame.title(
          Words.of(pane),
          focused,
          pane == Pane.GATES && scene.isRunning() && scene.view().checking().isPresent()
              ? bar(scene.view().checking().get())
              : saysWhere ? contents.get(index).position() : "",
          column,
          row,
          width);
      List<List<Span>> live = pane == Pane.ACTIONS ? live(width - 2, given[index]) : List.of();
      List<List<Span>> lines =
          new ArrayList<>(contents.get(index).within(given[index] - live.size()));
      lines.addAll(live);
      frame.put(lines, column + 1, row + 1, width - 2);
      row += given[index] + 1;
    }
  }

  static String bar(RunView.Count count) {
    int filled = BAR_WIDTH * count.done() / Math.max(1, count.all());
    return "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
  }

  /** The reply or the output that is streaming, unless the person has scrolled away from it. */
  private List<List<Span>> live(int width, int height) {
    if (scene.progress().isBlank()
        || state.cursors().containsKey(Pane.ACTIONS)
        || !scene.isRunning()) {
      return List.of();
    }
    boolean isReply = scene.view().isModelsTurn();
    List<String> output = scene.progress().stripTrailing().lines().toList();
    List<List<Span>> lines =
        scene
            .type()
            .live(
                isReply
                    ? new Row("model", lastParagraphs(scene.progress(), width * height))
                        .as(Row.Form.MARKDOWN)
                    : new Row(
                            "output",
                            String.join(
                                "\n",
                                output.subList(
                                    Math.max(0, output.size() - OUTPUT_LINES), output.size())))
                        .in(Tone.MUTED),
                width);
    return lines.subList(
        Math.max(0, lines.size() - (isReply ? height : Math.min(2 * OUTPUT_LINES, height / 2))),
        lines.size());
  }

  /** Enough to fill so many cells. To set the rest as well would be most of a frame's work. */
  static String lastParagraphs(String markdown, int cells) {
    int cut = Math.max(0, markdown.lastIndexOf("\n\n", markdown.length() - cells));
    boolean isWithinCode = FENCE.matcher(markdown).region(0, cut).results().count() % 2 == 1;
    return isWithinCode ? markdown : markdown.substring(cut);
  }

  private void page(
      String title, boolean focused, List<List<Span>> lines, int scroll, int top, int room) {
    int first = Math.clamp(scroll, 0, Math.max(0, lines.size() - room));
    int end = Math.min(lines.size(), first + room);
    frame.title(
        title,
        focused,
        lines.size() > room ? "lines " + (first + 1) + "-" + end + " of " + lines.size() : "",
        0,
        top,
        scene.width());
    frame.put(lines.subList(first, end), 1, top + 1, scene.width() - 2);
  }
}
