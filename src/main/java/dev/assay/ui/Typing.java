package dev.assay.ui;

import dev.assay.session.Request;
import dev.assay.ui.keys.EditAction;
import dev.assay.ui.keys.Key;
import dev.assay.ui.keys.PaneAction;
import java.util.Optional;

/** The keys of the two one-line fields: the filter, and the answer to a question. */
final class Typing {
  private Typing() {}

  static Step filter(UiState state, Scene scene, Key key) {
    return switch (action(scene, key).orElse(null)) {
      case SEND, NEW_LINE -> new Step(state.closed());
      case DISMISS -> new Step(state.withFilter(Draft.EMPTY).closed());
      case null, default -> new Step(state.withFilter(edited(state.filter(), scene, key)));
    };
  }

  static Step answer(UiState state, Scene scene, Key key) {
    Asking asking = scene.asking().orElseThrow();
    boolean isRefusing = state.mode() instanceof UiState.Mode.Refusing;
    String typed = state.answer().text();
    UiState done = state.withAnswer(Draft.EMPTY).closed();
    return switch (action(scene, key).orElse(null)) {
      case SEND, NEW_LINE ->
          isRefusing
              ? new Step(
                  done,
                  new Step.Send(new Request.Answer(asking.record(), false, false, typed.strip())))
              : typed.isBlank()
                  ? new Step(state.withNotice("Type an answer, or press escape to decline."))
                  : new Step(done, new Step.Send(asking.answer(typed)));
      case DISMISS ->
          isRefusing ? new Step(done) : new Step(done, new Step.Send(asking.answer("")));
      case PANES -> new Browsing(state.closed(), scene).act(PaneAction.PREVIOUS_PANE);
      case COMPLETE -> new Browsing(state.closed(), scene).act(PaneAction.NEXT_PANE);
      case SCROLL_UP, PREVIOUS_LINE -> new Step(Moving.by(-1, Pane.PANEL, state, scene));
      case SCROLL_DOWN, NEXT_LINE -> new Step(Moving.by(1, Pane.PANEL, state, scene));
      case null, default -> new Step(state.withAnswer(edited(state.answer(), scene, key)));
    };
  }

  /** Escape gets out of a field under any keymap. */
  private static Optional<EditAction> action(Scene scene, Key key) {
    return key.is("escape")
        ? Optional.of(EditAction.DISMISS)
        : scene.keymap().find(EditAction.class, key);
  }

  private static Draft edited(Draft draft, Scene scene, Key key) {
    return action(scene, key)
        .map(draft::edited)
        .orElseGet(() -> draft.typed(key.text().replace('\n', ' ')));
  }
}
