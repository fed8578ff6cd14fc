package dev.assay.ui;

import dev.assay.projection.Row;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Focus, scroll and input: all that a key can change. Nothing about the run is in here.
 *
 * @param cursors a pane that has none follows its rows
 * @param draft the answer that is being typed
 * @param notice shown in place of the hints until the next key
 */
public record UiState(
    Pane focus,
    Map<Pane, Cursor> cursors,
    Mode mode,
    String filter,
    String draft,
    boolean frozen,
    boolean evidence,
    String notice) {
  public static final UiState START =
      new UiState(Pane.ACTIONS, Map.of(), new Mode.Panes(), "", "", false, false, "");

  /**
   * The selected row; in the panel, the first line on show.
   *
   * @param rowsThen how many rows there were when it stopped following, so that new ones move
   *     nothing
   */
  public record Cursor(int row, int rowsThen) {}

  /** What the keys are talking to. */
  public sealed interface Mode {
    /** The panes. */
    record Panes() implements Mode {}

    /** The filter, which is being typed. */
    record Filtering() implements Mode {}

    /** A row in full, or with no row the list of keys, in place of the panes. */
    record Reading(Optional<Row> row, int scroll) implements Mode {}
  }

  UiState withFocus(Pane pane) {
    return new UiState(pane, cursors, mode, filter, draft, frozen, evidence, notice);
  }

  UiState withCursor(Pane pane, Optional<Cursor> cursor) {
    Map<Pane, Cursor> moved = new HashMap<>(cursors);
    moved.compute(pane, (_, _) -> cursor.orElse(null));
    return new UiState(focus, Map.copyOf(moved), mode, filter, draft, frozen, evidence, notice);
  }

  UiState withMode(Mode other) {
    return new UiState(focus, cursors, other, filter, draft, frozen, evidence, notice);
  }

  /** Rows are numbered anew under another filter, so the cursors go. */
  UiState withFilter(String text) {
    return new UiState(focus, Map.of(), mode, text, draft, frozen, evidence, notice);
  }

  UiState withDraft(String text) {
    return new UiState(focus, cursors, mode, filter, text, frozen, evidence, notice);
  }

  UiState withFrozen(boolean on) {
    return new UiState(focus, cursors, mode, filter, draft, on, evidence, notice);
  }

  UiState withEvidence(boolean on) {
    return new UiState(focus, cursors, mode, filter, draft, frozen, on, notice);
  }

  public UiState withNotice(String text) {
    return new UiState(focus, cursors, mode, filter, draft, frozen, evidence, text);
  }
}
