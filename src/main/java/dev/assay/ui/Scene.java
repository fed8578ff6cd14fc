package dev.assay.ui;

import dev.assay.ledger.Records;
import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import dev.assay.session.Conclusion;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * All that the reducer and the layout may read, besides the {@link UiState}.
 *
 * @param unseen how many updates a frozen view is behind
 */
public record Scene(
    RunView view,
    Records records,
    Optional<Conclusion> conclusion,
    String progress,
    int unseen,
    Instant now,
    Keymap keymap,
    Ruler ruler,
    int width,
    int height) {
  boolean hasPanel(UiState state) {
    return view.question().isPresent() || state.evidence();
  }

  /** The pane that has the focus, which the panel loses when it closes. */
  Pane focus(UiState state) {
    return state.focus() == Pane.PANEL && !hasPanel(state) ? Pane.ACTIONS : state.focus();
  }

  /** Whether letters go into an answer. */
  boolean isAnswering(UiState state) {
    return state.mode() instanceof UiState.Mode.Panes
        && state.focus() == Pane.PANEL
        && view.question().filter(question -> !question.asked().approval()).isPresent();
  }

  /** The rows of a pane that pass the filter. */
  List<Row> rows(Pane pane, UiState state) {
    List<Row> rows =
        switch (pane) {
          case ACTIONS -> view.actions();
          case PLAN -> view.plan();
          case GATES -> view.gates();
          case STATUS -> view.status();
          case PANEL -> List.of();
        };
    String wanted = state.filter().toLowerCase(Locale.ROOT);
    return wanted.isEmpty() || pane == Pane.STATUS
        ? rows
        : rows.stream()
            .filter(
                row -> (row.label() + " " + row.text()).toLowerCase(Locale.ROOT).contains(wanted))
            .toList();
  }

  /**
   * The index of the selected row. Actions follow their end; the other panes stay at their start.
   */
  int selected(Pane pane, UiState state, int rows) {
    UiState.Cursor cursor = state.cursors().get(pane);
    return Math.min(rows - 1, cursor != null ? cursor.row() : pane == Pane.ACTIONS ? rows : 0);
  }
}
