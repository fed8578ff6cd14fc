package dev.assay.ui;

import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/** Moves through a pane: row by row, and within a tall row, line by line. */
final class Moving {
  static final int FAR = 1 << 28;

  private static final int TALLEST_SINGLE_STEP = 4;

  private Moving() {}

  static int page(Scene scene) {
    return scene.look().isSpoken() ? 10 : Math.max(2, scene.height() / 2);
  }

  static UiState by(int lines, Pane pane, UiState state, Scene scene) {
    if (state.mode() instanceof UiState.Mode.Reading reading) {
      int last =
          scene.type().page(reading.page(), scene.width() - 2).size() - Layout.readingRoom(scene);
      return state.withMode(
          new UiState.Mode.Reading(
              reading.pages(),
              reading.index(),
              Math.clamp((long) reading.scroll() + lines, 0, Math.max(0, last))));
    } else if (pane == Pane.PANEL) {
      int last = Layout.panel(state, scene).size() - Layout.panelRoom(state, scene);
      int top =
          Math.clamp(
              (long) state.cursors().getOrDefault(pane, new UiState.Cursor(0, 0, 0)).row() + lines,
              0,
              Math.max(0, last));
      return state.withCursor(pane, Optional.of(new UiState.Cursor(top, 0, 0)));
    }
    List<Item> items = scene.items(pane, state);
    if (items.isEmpty()) {
      return state.withNotice(scene.look().isSpoken() ? "There are no rows." : "");
    }
    IntUnaryOperator height =
        row ->
            pane != Pane.ACTIONS || scene.look().isSpoken()
                ? 1
                : scene.type().action(items.get(row), Layout.actionWidth(scene)).size();
    UiState.Cursor from = scene.cursor(pane, state, items.size());
    int row = lines <= -FAR ? 0 : lines >= FAR ? items.size() - 1 : from.row();
    int line =
        lines <= -FAR
            ? 0
            : Math.min(lines >= FAR ? FAR : from.line(), lastStop(height.applyAsInt(row)));
    int step = Integer.signum(lines);
    for (int left = Math.abs(lines) % FAR; left > 0; left--) {
      if (line + step >= 0 && line + step <= lastStop(height.applyAsInt(row))) {
        line += step;
      } else if (row + step >= 0 && row + step < items.size()) {
        row += step;
        line = step > 0 ? 0 : lastStop(height.applyAsInt(row));
        left -= height.applyAsInt(row) - 1 - lastStop(height.applyAsInt(row));
      }
    }
    boolean follows =
        pane == Pane.ACTIONS
            && step > 0
            && row == items.size() - 1
            && line == lastStop(height.applyAsInt(row));
    UiState moved =
        state.withCursor(
            pane,
            follows
                ? Optional.empty()
                : Optional.of(new UiState.Cursor(row, line, Math.max(row + 1, from.rowsThen()))));
    return moved
        .with(UiState.Switch.IN_THE_PAST, state.is(UiState.Switch.IN_THE_PAST) && !follows)
        .withNotice(
            scene.look().isSpoken() && row == from.row()
                ? (step > 0 ? "That is the last row." : "That is the first row.")
                : "");
  }

  private static int lastStop(int height) {
    return height > TALLEST_SINGLE_STEP ? height - 1 : 0;
  }

  /** Selects an action. */
  static UiState to(int row, UiState state, Scene scene) {
    int rows = scene.items(Pane.ACTIONS, state).size();
    return state
        .withFocus(Pane.ACTIONS)
        .withCursor(
            Pane.ACTIONS,
            Optional.of(new UiState.Cursor(Math.clamp(row, 0, Math.max(0, rows - 1)), 0, rows)));
  }
}
