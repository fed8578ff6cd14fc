package dev.assay.ui;

import static java.util.Objects.requireNonNull;

import dev.assay.bundle.Bundle;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Conclusion;
import dev.assay.session.Request;
import dev.assay.ui.keys.Action;
import dev.assay.ui.keys.PaneAction;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The keys of the panes, and of a page that is open over them. */
final class Browsing {
  private static final Pattern CITATION = Pattern.compile("\\(record (\\d{1,9})\\)");

  private final UiState state;
  private final Scene scene;

  Browsing(UiState state, Scene scene) {
    this.state = state;
    this.scene = scene;
  }

  Step act(PaneAction action) {
    return switch (action) {
      case DOWN -> move(1);
      case UP -> move(-1);
      case PAGE_DOWN -> move(Moving.page(scene));
      case PAGE_UP -> move(-Moving.page(scene));
      case TOP -> move(-Moving.FAR);
      case BOTTOM -> move(Moving.FAR);
      case NEXT_PANE -> turn(1);
      case PREVIOUS_PANE -> turn(-1);
      case EXPAND ->
          isReading()
              ? new Step(state.closed())
              : read(
                  scene.selected(state).map(Documents::detail).stream().toList(),
                  "There is no row to expand.");
      case BACK -> back();
      case FILTER -> new Step(state.withMode(new UiState.Mode.Filtering()));
      case JUMP -> jump();
      case EARLIER -> stepInTime(-1);
      case LATER -> stepInTime(1);
      case DIFF ->
          read(
              Documents.diff(
                  scene
                      .moment(state)
                      .map(scene.transcript()::viewAt)
                      .orElse(scene.transcript().workView())),
              "No change has been put to the gates.");
      case ATTEMPTS ->
          read(
              scene
                  .transcript()
                  .records()
                  .flatMap(records -> Documents.attempts(scene.view(), records))
                  .stream()
                  .toList(),
              "There has been no attempt.");
      case WORKER -> visit();
      case COPY -> copy();
      case FREEZE -> freeze();
      case EVIDENCE ->
          scene.look().isSpoken()
              ? new Step(state, new Step.Say(Documents.evidence(scene.transcript())))
              : new Step(
                  state
                      .closed()
                      .with(
                          UiState.Switch.EVIDENCE,
                          isReading() || !state.is(UiState.Switch.EVIDENCE)));
      case OPEN_PAGE -> open(Bundle::page);
      case OPEN_FOLDER -> open(Bundle::folder);
      case ALLOW, ALWAYS, DENY, GIVE_REASON -> decide(action);
      case SKIP ->
          scene.isRunning()
              ? new Step(
                  state.withNotice("Any gate that is running is skipped."),
                  new Step.Send(new Request.Skip()))
              : notice("Nothing is running.");
      case KEYS -> read(List.of(Documents.keys(scene.keymap(), Action.all())), "");
      case LEAVE ->
          isReading()
              ? new Step(state.closed())
              : scene.hasComposer()
                  ? new Step(state.withFocus(Pane.COMPOSER))
                  : new Step(state, Step.HandOver.LEAVE);
    };
  }

  private boolean isReading() {
    return state.mode() instanceof UiState.Mode.Reading;
  }

  private Step notice(String text) {
    return new Step(state.withNotice(text));
  }

  private Step move(int lines) {
    return new Step(Moving.by(lines, state.focus(), state, scene));
  }

  private Step read(List<Page> pages, String otherwise) {
    return pages.isEmpty()
        ? notice(otherwise)
        : new Step(state.withMode(new UiState.Mode.Reading(pages, 0, 0)));
  }

  private Step turn(int by) {
    List<Pane> panes =
        Arrays.stream(Pane.values())
            .filter(pane ->
                (pane != Pane.PANEL || scene.hasPanel(state))
                    && (pane != Pane.COMPOSER || scene.hasComposer()))
            .toList();
    return new Step(
        state
            .closed()
            .withFocus(panes.get(Math.floorMod(panes.indexOf(state.focus()) + by, panes.size()))));
  }

  private Step back() {
    String closed = scene.look().isSpoken() ? "Closed." : "";
    if (isReading()) {
      return new Step(state.closed().withNotice(closed));
    } else if (!state.filter().text().isEmpty() || state.is(UiState.Switch.IN_THE_PAST)) {
      return new Step(
          state.withFilter(Draft.EMPTY).with(UiState.Switch.IN_THE_PAST, false).withNotice(closed));
    } else if (!state.worker().isEmpty()) {
      return new Step(state.withWorker("").withNotice("Back at the whole run."));
    } else if (state.focus() == Pane.PANEL && scene.asking().isPresent()) {
      return Reducer.cancelled(state);
    } else if (scene.hasComposer()) {
      return new Step(state.with(UiState.Switch.EVIDENCE, false).withFocus(Pane.COMPOSER));
    }
    return scene.isRunning() && !state.is(UiState.Switch.EVIDENCE)
        ? Reducer.cancelled(state)
        : new Step(
            state
                .with(UiState.Switch.EVIDENCE, false)
                .withNotice(scene.look().isSpoken() ? "Nothing is open." : ""));
  }

  private Step visit() {
    List<String> runs =
        scene.workers().runs().stream()
            .filter(run -> scene.workers().follow(run).isPresent())
            .toList();
    Optional<String> selected =
        scene
            .selected(state)
            .filter(_ -> state.cursors().containsKey(state.focus()) || state.focus() == Pane.PLAN)
            .flatMap(Item::entry)
            .map(entry ->
                entry.event() instanceof WorkerStarted started
                    ? started.run()
                    : entry.event() instanceof WorkerEnded ended ? ended.run() : "")
            .filter(runs::contains);
    if (runs.isEmpty()) {
      return notice("This run has no worker.");
    }
    String run = selected.orElse(runs.get((runs.indexOf(state.worker()) + 1) % runs.size()));
    return new Step(
        state
            .withWorker(run)
            .withFocus(Pane.ACTIONS)
            .with(UiState.Switch.EVIDENCE, false)
            .with(UiState.Switch.IN_THE_PAST, false)
            .withNotice(
                "The panes of "
                    + scene.workers().nameOf(run)
                    + "; "
                    + scene.keymap().keyOf(PaneAction.WORKER)
                    + " for the next, "
                    + scene.keymap().keyOf(PaneAction.BACK)
                    + " to go back."));
  }

  private Step jump() {
    Optional<Item> item =
        scene
            .selected(state)
            .filter(each -> each.records() != null && !each.row().records().isEmpty());
    if (item.isEmpty()) {
      return notice("This row rests on no record.");
    }
    Row row = item.get().row();
    // A claim's text is partly the model's, so only the number that the harness checked is
    // followed.
    int record =
        CITATION
            .matcher(row.label().equals("claim") ? "" : row.text())
            .results()
            .map(cited -> Integer.valueOf(cited.group(1)))
            .findFirst()
            .orElse(row.records().getFirst());
    UiState unfiltered = state.closed().withFilter(Draft.EMPTY);
    return new Step(
        Moving.to(
                scene.transcript().indexOf(requireNonNull(item.get().records()), record),
                unfiltered,
                scene)
            .withNotice("Record " + record + "."));
  }

  private Step stepInTime(int by) {
    if (state.mode() instanceof UiState.Mode.Reading reading) {
      int index = reading.index() + by;
      return index < 0 || index >= reading.pages().size()
          ? notice("There is no " + (by < 0 ? "earlier" : "later") + " file.")
          : new Step(state.withMode(new UiState.Mode.Reading(reading.pages(), index, 0)));
    }
    int rows = scene.items(Pane.ACTIONS, state).size();
    int row = scene.cursor(Pane.ACTIONS, state, rows).row() + by;
    return row >= rows
        ? new Step(
            state
                .withCursor(Pane.ACTIONS, Optional.empty())
                .with(UiState.Switch.IN_THE_PAST, false)
                .withNotice("This is the present."))
        : row < 0
            ? notice("This is the beginning.")
            : new Step(Moving.to(row, state, scene).with(UiState.Switch.IN_THE_PAST, true));
  }

  private Step copy() {
    Optional<Item> item = scene.selected(state);
    boolean isQuestion = state.focus() == Pane.PANEL && scene.asking().isPresent();
    return (isQuestion ? scene.transcript().last(ToolCalled.class) : item)
        .map(each -> new Step(state, new Step.Copy(each.original())))
        .orElseGet(() -> notice("There is no row to copy."));
  }

  private Step freeze() {
    boolean frozen =
        !state.is(UiState.Switch.FROZEN) && scene.isRunning() && scene.asking().isEmpty();
    return new Step(
        state
            .with(UiState.Switch.FROZEN, frozen)
            .withNotice(
                !scene.look().isSpoken()
                    ? ""
                    : frozen ? "Frozen; the run goes on." : "Not frozen."));
  }

  private Step open(Function<Bundle, Path> what) {
    return scene
        .transcript()
        .conclusion()
        .flatMap(Conclusion::bundle)
        .map(bundle -> new Step(state, new Step.Open(what.apply(bundle))))
        .orElseGet(() -> notice("There is no bundle yet."));
  }

  /** Only an approval that is on show can be answered. */
  private Step decide(PaneAction action) {
    Optional<Asking> asked = scene.asking().filter(asking -> asking.isApproval() && !isReading());
    if (asked.isEmpty()) {
      return notice("Nothing awaits approval.");
    } else if (action == PaneAction.GIVE_REASON) {
      return new Step(state.withFocus(Pane.PANEL).withMode(new UiState.Mode.Refusing()));
    } else if (action == PaneAction.ALWAYS && asked.get().kind().isEmpty()) {
      return notice("This can only be allowed once.");
    }
    return new Step(
        state,
        new Step.Send(
            new Request.Answer(
                asked.get().record(), action != PaneAction.DENY, action == PaneAction.ALWAYS, "")));
  }
}
