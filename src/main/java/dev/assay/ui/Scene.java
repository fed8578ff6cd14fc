package dev.assay.ui;

import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Records;
import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import dev.assay.session.Feed;
import dev.assay.ui.keys.Keymap;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * All that the reducer and the presenters may read, besides the {@link UiState}.
 *
 * @param feed asked only what kind it is, how far its check is, what is queued and what files there
 *     are
 * @param preferences asked only for the model and workspace of a session
 * @param unseen how many updates a frozen view is behind
 */
public record Scene(
    Transcript transcript,
    Feed feed,
    Look look,
    Typesetter type,
    Supplier<List<String>> history,
    Preferences preferences,
    String progress,
    int unseen,
    Instant now,
    int width,
    int height) {
  /** The workers of the run, also while the panes are those of one of them. */
  Workers workers() {
    return transcript.top().workers();
  }

  RunView view() {
    return transcript.view();
  }

  Keymap keymap() {
    return look.keymap();
  }

  Ruler ruler() {
    return type.ruler();
  }

  /** The mode, the model and the workspace. */
  String setting() {
    Optional<RunStarted> run = view().latest(RunStarted.class).filter(_ -> !hasComposer());
    String model =
        view()
            .model()
            .filter(_ ->
                !hasComposer()
                    || isRunning()
                    || preferences.settings().find(Setting.MODEL).isEmpty())
            .or(() -> preferences.settings().find(Setting.MODEL))
            .filter(name -> !name.isEmpty())
            .orElse("no model");
    String mode =
        view()
            .latest(RunStarted.class)
            .filter(_ -> !hasComposer() || isRunning())
            .map(RunStarted::mode)
            .orElse(preferences.settings().text(Setting.MODE));
    return (mode.equals(Setting.MODE.fallback()) ? "" : mode + " mode · ")
        + model
        + " · "
        + run.map(RunStarted::workspace).orElse(preferences.workspace().toString());
  }

  boolean hasComposer() {
    return feed.kind() == Feed.Kind.SESSION;
  }

  boolean isRunning() {
    return feed.kind() != Feed.Kind.PAST
        && (transcript.top().isRunning() || transcript.top().isAwaiting());
  }

  Optional<Asking> asking() {
    return feed.kind() == Feed.Kind.PAST ? Optional.empty() : transcript.asking();
  }

  boolean hasPanel(UiState state) {
    return asking().isPresent() || state.is(UiState.Switch.EVIDENCE);
  }

  /** The pane that has the focus, which the panel loses when it closes. */
  Pane focus(UiState state) {
    return state.focus() != Pane.PANEL || hasPanel(state)
        ? state.focus()
        : hasComposer() ? Pane.COMPOSER : Pane.ACTIONS;
  }

  /** Whether letters go into an answer. Where things are read out, an approval is typed too. */
  boolean isAnswering(UiState state) {
    return state.focus() == Pane.PANEL
        && asking()
            .filter(asked ->
                state.mode() instanceof UiState.Mode.Refusing
                    || (state.mode() instanceof UiState.Mode.Panes
                        && (!asked.isApproval() || look.isSpoken())))
            .isPresent();
  }

  boolean isComposing(UiState state) {
    return focus(state) == Pane.COMPOSER && state.mode() instanceof UiState.Mode.Panes;
  }

  /** The action whose time the side panes show, while the person steps through time. */
  Optional<Item> moment(UiState state) {
    List<Item> actions =
        state.is(UiState.Switch.IN_THE_PAST) ? items(Pane.ACTIONS, state) : List.of();
    return actions.isEmpty()
        ? Optional.empty()
        : Optional.of(actions.get(cursor(Pane.ACTIONS, state, actions.size()).row()));
  }

  /** The rows of a pane. The filter narrows all but the status. */
  List<Item> items(Pane pane, UiState state) {
    String wanted = state.filter().text().toLowerCase(Locale.ROOT);
    if (pane == Pane.ACTIONS) {
      return transcript.actions(wanted, !(state.mode() instanceof UiState.Mode.Filtering));
    }
    Optional<Item> moment = moment(state);
    RunView view = moment.map(transcript::viewAt).orElse(view());
    List<Row> rows =
        switch (pane) {
          case PLAN ->
              moment.isPresent()
                  ? view.plan()
                  : Stream.concat(transcript.workers().rows().stream(), view.plan().stream())
                      .toList();
          case GATES -> view.gates();
          case STATUS -> view.status();
          case PANEL ->
              asking()
                  .map(asked -> asked.rows(look.isSpoken() || !asked.isApproval()))
                  .orElseGet(() -> Documents.evidence(transcript).rows());
          case ACTIONS, COMPOSER -> List.of();
        };
    Records records = moment.map(Item::records).or(transcript::records).orElse(null);
    return rows.stream()
        .map(row -> new Item(row, records))
        .filter(item -> pane == Pane.STATUS || pane == Pane.PANEL || item.mentions(wanted, false))
        .toList();
  }

  /** The selected row. Actions follow their end; the other panes stay at their start. */
  UiState.Cursor cursor(Pane pane, UiState state, int rows) {
    UiState.Cursor cursor =
        state
            .cursors()
            .getOrDefault(pane, new UiState.Cursor(pane == Pane.ACTIONS ? rows : 0, 0, rows));
    return cursor.row() < rows
        ? cursor
        : new UiState.Cursor(
            Math.max(0, rows - 1), pane == Pane.ACTIONS ? Integer.MAX_VALUE : 0, rows);
  }

  Optional<Item> selected(UiState state) {
    List<Item> items = items(focus(state), state);
    return items.isEmpty()
        ? Optional.empty()
        : Optional.of(
            items.get(
                focus(state) == Pane.PANEL ? 0 : cursor(focus(state), state, items.size()).row()));
  }
}
