package dev.assay.ui;

import static java.util.stream.Collectors.toSet;

import dev.assay.projection.Page;
import dev.assay.session.Feed;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Focus, scroll and input: all that a key can change. Nothing about the run is in here.
 *
 * @param cursors a pane that has none follows its rows
 * @param answer what is being typed at a question, apart from the composer's draft
 * @param worker the run of the worker whose panes are shown; empty for the run's own
 * @param notice shown in place of the hints until the next key
 */
public record UiState(
    Pane focus,
    Map<Pane, Cursor> cursors,
    Mode mode,
    Draft filter,
    Composer composer,
    Draft answer,
    Set<Switch> switches,
    String notice,
    String worker) {
  /**
   * The selected row and its selected line; in the panel, the first line on show.
   *
   * @param rowsThen how many rows there were when it stopped following, so that new ones move
   *     nothing
   */
  public record Cursor(int row, int line, int rowsThen) {}

  /** What can be on or off. */
  public enum Switch {
    FROZEN,
    EVIDENCE,
    /** The side panes show how things stood at the selected action. */
    IN_THE_PAST
  }

  /** What the keys are talking to. */
  public sealed interface Mode {
    /** Whatever has the focus. */
    record Panes() implements Mode {}

    /** The filter, which is being typed. */
    record Filtering() implements Mode {}

    /** The reason for a refusal, which is being typed. */
    record Refusing() implements Mode {}

    /** One of some pages, in place of the panes. */
    record Reading(List<Page> pages, int index, int scroll) implements Mode {
      Page page() {
        return pages.get(index);
      }
    }
  }

  public static UiState start(Feed.Kind kind) {
    return new UiState(
        kind == Feed.Kind.SESSION ? Pane.COMPOSER : Pane.ACTIONS,
        Map.of(),
        new Mode.Panes(),
        Draft.EMPTY,
        Composer.EMPTY,
        Draft.EMPTY,
        Set.of(),
        "",
        "");
  }

  boolean is(Switch wanted) {
    return switches.contains(wanted);
  }

  UiState with(Switch which, boolean on) {
    return new UiState(
        focus,
        cursors,
        mode,
        filter,
        composer,
        answer,
        Arrays.stream(Switch.values())
            .filter(each -> each == which ? on : is(each))
            .collect(toSet()),
        notice,
        worker);
  }

  UiState withFocus(Pane pane) {
    return new UiState(pane, cursors, mode, filter, composer, answer, switches, notice, worker);
  }

  UiState withCursor(Pane pane, Optional<Cursor> cursor) {
    Map<Pane, Cursor> moved = new HashMap<>(cursors);
    moved.compute(pane, (_, _) -> cursor.orElse(null));
    return new UiState(
        focus, Map.copyOf(moved), mode, filter, composer, answer, switches, notice, worker);
  }

  UiState withMode(Mode other) {
    return new UiState(focus, cursors, other, filter, composer, answer, switches, notice, worker);
  }

  UiState closed() {
    return withMode(new Mode.Panes());
  }

  /** Rows are numbered anew under another filter, so the cursors go. */
  UiState withFilter(Draft text) {
    return new UiState(focus, Map.of(), mode, text, composer, answer, switches, notice, worker);
  }

  UiState withComposer(Composer other) {
    return new UiState(focus, cursors, mode, filter, other, answer, switches, notice, worker);
  }

  UiState withAnswer(Draft text) {
    return new UiState(focus, cursors, mode, filter, composer, text, switches, notice, worker);
  }

  UiState withNotice(String text) {
    return new UiState(focus, cursors, mode, filter, composer, answer, switches, text, worker);
  }

  /** The rows are another's, so the cursors and the filter go. */
  UiState withWorker(String run) {
    return new UiState(
        focus, Map.of(), new Mode.Panes(), Draft.EMPTY, composer, answer, switches, notice, run);
  }
}
