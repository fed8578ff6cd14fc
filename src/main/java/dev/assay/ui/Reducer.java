package dev.assay.ui;

import dev.assay.config.Setting;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.projection.Page;
import dev.assay.session.Prompt;
import dev.assay.session.Request;
import dev.assay.session.Update;
import dev.assay.ui.keys.EditAction;
import dev.assay.ui.keys.GlobalAction;
import dev.assay.ui.keys.Key;
import dev.assay.ui.keys.PaneAction;
import java.util.List;
import java.util.Optional;

/**
 * The one key dispatcher, for the screen and the screen reader alike: a pure function of state and
 * key.
 */
public final class Reducer {
  private static final String AGAIN_TO_LEAVE = "Press it again to end the session.";

  private Reducer() {}

  public static Step press(UiState before, Scene scene, Key key) {
    UiState state = before.withNotice("").withFocus(scene.focus(before));
    Optional<GlobalAction> anywhere = scene.keymap().find(GlobalAction.class, key);
    Optional<PaneAction> inPane = scene.keymap().find(PaneAction.class, key);
    // A page that was read out is done with, unless the key turns or closes it.
    if (scene.look().isSpoken()
        && state.mode() instanceof UiState.Mode.Reading
        && inPane
            .filter(List.of(PaneAction.EARLIER, PaneAction.LATER, PaneAction.BACK)::contains)
            .isEmpty()) {
      state = state.closed();
    }
    if (anywhere.isPresent()) {
      return act(anywhere.get(), state, scene, before.notice().equals(AGAIN_TO_LEAVE));
    } else if (key.is(Key.OVERFLOW)) {
      return new Step(
          state.withNotice(
              "The paste is over 1 MiB, and was not taken. Put it in a file, and name that."));
    } else if (state.mode() instanceof UiState.Mode.Filtering) {
      return Typing.filter(state, scene, key);
    } else if (scene.isAnswering(state)) {
      return Typing.answer(state, scene, key);
    } else if (scene.isComposing(state) || (key.is(Key.PASTE) && scene.hasComposer())) {
      return new Composing(state.closed().withFocus(Pane.COMPOSER), scene).press(key);
    }
    return inPane.isPresent() ? new Browsing(state, scene).act(inPane.get()) : new Step(state);
  }

  private static Step act(GlobalAction action, UiState state, Scene scene, boolean warned) {
    return switch (action) {
      case CANCEL -> cancel(state, scene, warned);
      case CANCEL_TURN ->
          scene.isRunning() ? cancelled(state) : new Step(state.withNotice("Nothing is running."));
      case SUSPEND -> new Step(state, Step.HandOver.SUSPEND);
      case TOGGLE_READER ->
          new Step(
              state.closed(),
              new Step.Send(
                  new Request.Configure(
                      Setting.SCREEN_READER, String.valueOf(!scene.look().isSpoken()))));
      case TALK, PAUSE_SPEECH, REPLAY_SPEECH, SKIP_SPEECH, SLOWER, FASTER, SILENCE ->
          new Step(state, new Step.Sound(action));
      case SAY_ACTIVITY -> say(state, Remarks.activity(scene));
      case SAY_PLACE -> say(state, Remarks.place(state, scene));
      case SAY_REPLY -> say(state, Remarks.reply(scene));
      case SAY_SUMMARY -> say(state, Remarks.summary(scene));
      case SAY_DRAFT -> say(state, Remarks.draft(state));
      case SAY_TURN -> say(state, Remarks.turn(scene));
      case SAY_QUEUE -> say(state, Remarks.queue(scene));
      case SAY_KEY_HEALTH -> say(state, Remarks.keyHealth(scene));
      case SAY_TOOL -> say(state, Remarks.tool(scene));
      case LIST_F_KEYS ->
          say(state, Documents.keys(scene.keymap(), List.of(GlobalAction.values())));
    };
  }

  private static Step say(UiState state, Page page) {
    return new Step(state, new Step.Say(page));
  }

  private static Step cancel(UiState state, Scene scene, boolean warned) {
    Draft draft = state.composer().draft();
    if (scene.isRunning() || scene.asking().isPresent()) {
      return cancelled(state);
    } else if (!scene.hasComposer()) {
      return new Step(state, Step.HandOver.LEAVE);
    } else if (!draft.text().isEmpty()) {
      return new Step(
          state
              .withComposer(Composer.of(draft.cutting(0, draft.text().length())))
              .withNotice(
                  "The draft is cleared; "
                      + scene.keymap().keyOf(EditAction.PUT_BACK)
                      + " puts it back."));
    }
    return warned
        ? new Step(state, new Step.Send(new Request.Close()))
        : new Step(state.withNotice(AGAIN_TO_LEAVE));
  }

  static Step cancelled(UiState state) {
    return new Step(
        state.with(UiState.Switch.FROZEN, false).withNotice("Cancelling."),
        new Step.Send(new Request.Cancel()));
  }

  /** What an update does to the state. The scene holds it already. */
  public static UiState heard(UiState state, Scene scene, Update update) {
    return switch (update) {
      case Update.Recorded(Entry entry)
          when entry.event() instanceof PersonAsked && scene.asking().isPresent() ->
          asked(state, scene);
      case Update.Prompted(Optional<Prompt> prompt) when prompt.isPresent() -> asked(state, scene);
      case Update.Finished _ ->
          atTheWholeRun(state)
              .with(UiState.Switch.EVIDENCE, !scene.hasComposer() && !scene.look().isSpoken())
              .withCursor(Pane.PANEL, Optional.empty())
              .withFocus(scene.focus(state.with(UiState.Switch.EVIDENCE, false)))
              .withNotice("");
      case Update.Began _, Update.Recalled _ ->
          atTheWholeRun(state).with(UiState.Switch.EVIDENCE, false);
      case Update.Returned(String text) -> {
        Draft draft = state.composer().draft();
        yield state.withComposer(
            Composer.of(
                draft.replacedBy(text + (draft.text().isEmpty() ? "" : "\n" + draft.text()))));
      }
      case Update.Wanted(Update.View view) ->
          switch (view) {
            case DIFF -> new Browsing(state, scene).act(PaneAction.DIFF).state();
            case EMPTY -> UiState.start(scene.feed().kind()).withComposer(state.composer());
            case EVIDENCE, WORKERS, VOICE_TEST -> state;
          };
      case Update.Recorded _,
          Update.Prompted _,
          Update.Progressed _,
          Update.Told _,
          Update.Idle _,
          Update.Reconfigured _,
          Update.Closed _ ->
          state;
    };
  }

  private static UiState atTheWholeRun(UiState state) {
    return state.worker().isEmpty() ? state : state.withWorker("");
  }

  /** A question takes the focus, unless the next letter of a draft could then answer it. */
  private static UiState asked(UiState state, Scene scene) {
    UiState ready =
        state
            .withCursor(Pane.PANEL, Optional.empty())
            .withAnswer(Draft.EMPTY)
            .with(UiState.Switch.FROZEN, false);
    return scene.isComposing(state) && !state.composer().draft().text().isEmpty()
        ? ready.withNotice(
            "A question waits; "
                + scene.keymap().keyOf(EditAction.PANES)
                + " goes to it. Your draft stays.")
        : (state.mode() instanceof UiState.Mode.Refusing ? ready.closed() : ready)
            .withFocus(Pane.PANEL);
  }
}
