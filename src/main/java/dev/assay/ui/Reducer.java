package dev.assay.ui;

import dev.assay.bundle.Bundle;
import dev.assay.projection.Row;
import dev.assay.session.Conclusion;
import dev.assay.session.Request;
import dev.assay.ui.UiState.Cursor;
import dev.assay.ui.UiState.Mode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The one key dispatcher: a pure function from a state and a key to a state and an intent. */
public final class Reducer {
  /** What a key asks for beyond a change of state. */
  public sealed interface Intent {
    /** Sends a request to the run. */
    record Send(Request request) implements Intent {}

    /** Opens a file or folder on the desktop. */
    record Open(Path path) implements Intent {}

    /** Closes the screen. */
    record Leave() implements Intent {}
  }

  /** What a key led to. */
  public record Step(UiState state, Optional<Intent> intent) {
    Step(UiState state) {
      this(state, Optional.empty());
    }

    Step(UiState state, Intent intent) {
      this(state, Optional.of(intent));
    }
  }

  private static final int FAR = 1 << 28;

  private final UiState state;
  private final Scene scene;

  private Reducer(UiState state, Scene scene) {
    this.state = state;
    this.scene = scene;
  }

  public static Step press(UiState state, Scene scene, Key key) {
    return new Reducer(state.withNotice("").withFocus(scene.focus(state)), scene).press(key);
  }

  /** A question has come. It takes the focus, and ends a freeze, since the run waits for it. */
  public static UiState asked(UiState state) {
    return state
        .withFocus(Pane.PANEL)
        .withCursor(Pane.PANEL, Optional.empty())
        .withDraft("")
        .withFrozen(false);
  }

  /** The run has ended, so its evidence is shown. */
  public static UiState finished(UiState state) {
    return state
        .withEvidence(true)
        .withCursor(Pane.PANEL, Optional.empty())
        .withFocus(state.focus() == Pane.PANEL ? Pane.ACTIONS : state.focus());
  }

  private Step press(Key key) {
    Optional<Step> typed =
        state.mode() instanceof Mode.Filtering
            ? typeFilter(key)
            : scene.isAnswering(state) ? typeAnswer(key) : Optional.empty();
    return typed.or(() -> scene.keymap().actionOf(key).map(this::act)).orElse(new Step(state));
  }

  private Optional<Step> typeFilter(Key key) {
    if (key.is("enter") || key.is("escape")) {
      return Optional.of(
          new Step((key.is("escape") ? state.withFilter("") : state).withMode(new Mode.Panes())));
    }
    return edit(state.filter(), key).map(text -> new Step(state.withFilter(text)));
  }

  private Optional<Step> typeAnswer(Key key) {
    if (key.is("enter")) {
      return Optional.of(
          state.draft().isBlank() ? new Step(state) : answer(true, state.draft().strip()));
    }
    return key.is("escape")
        ? Optional.of(answer(false, ""))
        : edit(state.draft(), key).map(text -> new Step(state.withDraft(text)));
  }

  private static Optional<String> edit(String text, Key key) {
    if (key.is("backspace")) {
      return Optional.of(
          text.isEmpty() ? text : text.substring(0, text.offsetByCodePoints(text.length(), -1)));
    }
    return key.is("ctrl+u")
        ? Optional.of("")
        : key.isCharacter() ? Optional.of(text + key.name()) : Optional.empty();
  }

  private Step act(Action action) {
    int page = Math.max(1, Layout.panelRoom(scene) - 1);
    return switch (action) {
      case DOWN -> move(1);
      case UP -> move(-1);
      case PAGE_DOWN -> move(page);
      case PAGE_UP -> move(-page);
      case TOP -> move(-FAR);
      case BOTTOM -> move(FAR);
      case NEXT_PANE -> turn(1);
      case PREVIOUS_PANE -> turn(-1);
      case EXPAND -> new Step(isReading() ? closed() : expanded());
      case BACK ->
          new Step(
              isReading()
                  ? closed()
                  : state.filter().isEmpty() ? state.withEvidence(false) : state.withFilter(""));
      case FILTER -> new Step(state.withMode(new Mode.Filtering()));
      case FREEZE ->
          new Step(
              state.withFrozen(
                  !state.frozen()
                      && scene.conclusion().isEmpty()
                      && scene.view().question().isEmpty()));
      case EVIDENCE -> new Step(closed().withEvidence(isReading() || !state.evidence()));
      case HELP ->
          new Step(
              state.mode() instanceof Mode.Reading reading && reading.row().isEmpty()
                  ? closed()
                  : state.withMode(new Mode.Reading(Optional.empty(), 0)));
      case OPEN_PAGE -> open(Bundle::page);
      case OPEN_FOLDER -> open(Bundle::folder);
      case ALLOW, DENY ->
          !isReading()
                  && scene
                      .view()
                      .question()
                      .filter(question -> question.asked().approval())
                      .isPresent()
              ? answer(action == Action.ALLOW, "")
              : new Step(state);
      case SKIP -> new Step(state, new Intent.Send(new Request.Skip()));
      case LEAVE -> isReading() ? new Step(closed()) : new Step(state, new Intent.Leave());
      case CANCEL ->
          new Step(
              state,
              scene.conclusion().isPresent()
                  ? new Intent.Leave()
                  : new Intent.Send(new Request.Cancel()));
    };
  }

  private boolean isReading() {
    return state.mode() instanceof Mode.Reading;
  }

  private UiState closed() {
    return state.withMode(new Mode.Panes());
  }

  private Step answer(boolean agreed, String text) {
    return new Step(
        state.withDraft(""),
        new Intent.Send(
            new Request.Answer(scene.view().question().orElseThrow().record(), agreed, text)));
  }

  private Step open(Function<Bundle, Path> what) {
    return scene
        .conclusion()
        .flatMap(Conclusion::bundle)
        .map(bundle -> new Step(state, new Intent.Open(what.apply(bundle))))
        .orElseGet(() -> new Step(state.withNotice("There is no bundle yet.")));
  }

  private UiState expanded() {
    List<Row> rows = scene.rows(state.focus(), state);
    return rows.isEmpty()
        ? state
        : state.withMode(
            new Mode.Reading(
                Optional.of(rows.get(scene.selected(state.focus(), state, rows.size()))), 0));
  }

  private Step turn(int by) {
    List<Pane> panes =
        Arrays.stream(Pane.values())
            .filter(pane -> pane != Pane.PANEL || scene.hasPanel(state))
            .toList();
    return new Step(
        closed()
            .withFocus(panes.get(Math.floorMod(panes.indexOf(state.focus()) + by, panes.size()))));
  }

  private Step move(int by) {
    Pane pane = state.focus();
    Cursor cursor = state.cursors().get(pane);
    if (state.mode() instanceof Mode.Reading reading) {
      return new Step(
          state.withMode(
              new Mode.Reading(
                  reading.row(),
                  scrolled(
                      reading.scroll() + by,
                      Pages.reading(reading, scene).size(),
                      Layout.readingRoom(scene)))));
    } else if (pane == Pane.PANEL) {
      int top =
          scrolled(
              (cursor == null ? 0 : cursor.row()) + by,
              Pages.panel(scene).size(),
              Layout.panelRoom(scene));
      return new Step(state.withCursor(pane, Optional.of(new Cursor(top, 0))));
    }
    int rows = scene.rows(pane, state).size();
    int row = Math.clamp((long) scene.selected(pane, state, rows) + by, 0, Math.max(0, rows - 1));
    boolean follows = pane == Pane.ACTIONS && row >= rows - 1;
    return new Step(
        state.withCursor(
            pane,
            follows
                ? Optional.empty()
                : Optional.of(new Cursor(row, cursor == null ? rows : cursor.rowsThen()))));
  }

  private static int scrolled(int top, int lines, int room) {
    return Math.clamp(top, 0, Math.max(0, lines - room));
  }
}
