package dev.assay.ui;

import dev.assay.projection.Row;
import dev.assay.session.Request;
import dev.assay.ui.keys.EditAction;
import dev.assay.ui.keys.Key;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** The keys of the composer and of its selector. Nothing in a draft is ever sent by itself. */
final class Composing {
  private static final int LIST_PAGE = 8;

  private final UiState state;
  private final Scene scene;
  private final Composer composer;
  private final Draft draft;

  Composing(UiState state, Scene scene) {
    this.state = state;
    this.scene = scene;
    this.composer = state.composer();
    this.draft = composer.draft();
  }

  Step press(Key key) {
    Optional<EditAction> action = scene.keymap().find(EditAction.class, key);
    return composer
        .selector()
        .flatMap(selector ->
            inList(selector, key, key.is("escape") ? Optional.of(EditAction.DISMISS) : action))
        .orElseGet(() ->
            action
                .map(this::act)
                .orElseGet(() ->
                    key.text().isEmpty() ? new Step(state) : edited(draft.typed(key.text()))));
  }

  private Optional<Step> inList(Selector selector, Key key, Optional<EditAction> action) {
    List<Row> choices = selector.choices(draft, scene);
    if (scene.look().isSpoken() && key.name().matches("\\d")) {
      return Optional.of(
          listing(
              new Selector(
                  selector.kind(),
                  selector.index(),
                  selector.number().length() < 3
                      ? selector.number() + key.name()
                      : selector.number())));
    }
    IntFunction<Step> choose =
        index ->
            listing(
                new Selector(
                    selector.kind(), Math.clamp(index, 0, Math.max(0, choices.size() - 1)), ""));
    return action
        .filter(each -> !choices.isEmpty() || each == EditAction.DISMISS)
        .map(each ->
            switch (each) {
              case PREVIOUS_LINE -> choose.apply(selector.index() - 1);
              case NEXT_LINE, HISTORY -> choose.apply(selector.index() + 1);
              case SCROLL_UP -> choose.apply(selector.index() - LIST_PAGE);
              case SCROLL_DOWN -> choose.apply(selector.index() + LIST_PAGE);
              case LINE_START -> choose.apply(0);
              case LINE_END -> choose.apply(choices.size());
              case DISMISS ->
                  new Step(
                      state
                          .withComposer(composer.with(draft, Optional.empty()))
                          .withNotice(scene.look().isSpoken() ? "Nothing was chosen." : ""));
              case SEND, COMPLETE -> take(selector, choices, each == EditAction.SEND);
              default -> null;
            });
  }

  private Step take(Selector selector, List<Row> choices, boolean maySend) {
    int index =
        selector.number().isEmpty()
            ? Math.min(selector.index(), choices.size() - 1)
            : Integer.parseInt(selector.number()) - 1;
    if (index < 0 || index >= choices.size()) {
      return new Step(
          listing(new Selector(selector.kind()))
              .state()
              .withNotice("The numbers go from 1 to " + choices.size() + "."));
    }
    String choice = choices.get(index).label();
    // A command that is typed out in full leaves nothing to fill in.
    return maySend && selector.kind() == Selector.Kind.COMMANDS && choice.equals(draft.text())
        ? send()
        : new Step(
            state
                .withComposer(Composer.of(selector.filled(draft, choice)))
                .withNotice(scene.look().isSpoken() ? "Chosen: " + choice : ""));
  }

  private Step listing(Selector selector) {
    return new Step(state.withComposer(composer.with(draft, Optional.of(selector))));
  }

  private Step act(EditAction action) {
    return switch (action) {
      case SEND ->
          draft.text().startsWith("\\", draft.caret() - 1)
              ? edited(draft.spliced(draft.caret() - 1, draft.caret(), "\n"))
              : send();
      case PREVIOUS_LINE -> draft.isOnFirstLine() ? recall(1) : edited(draft.edited(action));
      case NEXT_LINE -> draft.isOnLastLine() ? recall(-1) : edited(draft.edited(action));
      case DELETE_OR_EXIT ->
          draft.text().isEmpty() && !scene.isRunning()
              ? new Step(state, new Step.Send(new Request.Close()))
              : edited(draft.edited(action));
      case HISTORY -> listing(new Selector(Selector.Kind.HISTORY));
      case COMPLETE -> complete();
      case EDITOR -> new Step(state, Step.HandOver.EDITOR);
      case SCROLL_UP, SCROLL_DOWN ->
          new Step(
              Moving.by(
                  (action == EditAction.SCROLL_UP ? -1 : 1) * Moving.page(scene),
                  Pane.ACTIONS,
                  state,
                  scene));
      case PANES -> toPanes();
      case DISMISS ->
          scene.isRunning()
              ? Reducer.cancelled(state)
              : new Step(
                  state
                      .with(UiState.Switch.EVIDENCE, false)
                      .withNotice(scene.look().isSpoken() ? "Nothing is running." : ""));
      case NEW_LINE,
          LEFT,
          RIGHT,
          WORD_LEFT,
          WORD_RIGHT,
          LINE_START,
          LINE_END,
          DELETE_BACK,
          DELETE,
          CUT_WORD,
          CUT_NEXT_WORD,
          CUT_TO_START,
          CUT_TO_END,
          PUT_BACK ->
          edited(draft.edited(action));
    };
  }

  private Step complete() {
    Draft bare = draft.text().matches("/[\\w-]* ") ? draft.replacedBy(draft.text().strip()) : draft;
    return Selector.calledFor(bare)
        .map(selector -> new Step(state.withComposer(composer.with(bare, Optional.of(selector)))))
        .orElseGet(this::toPanes);
  }

  private Step toPanes() {
    return new Step(
        state
            .withComposer(composer.with(draft, Optional.empty()))
            .withFocus(scene.asking().isPresent() ? Pane.PANEL : Pane.ACTIONS));
  }

  /**
   * A list that opened by itself would talk over every letter, so where it is read out it waits for
   * Tab.
   */
  private Step edited(Draft other) {
    Optional<Selector> search =
        composer
            .selector()
            .filter(open -> open.kind() == Selector.Kind.HISTORY)
            .map(open -> new Selector(open.kind()));
    return new Step(
        state.withComposer(
            composer.with(
                other,
                search.or(() -> Selector.calledFor(other).filter(_ -> !scene.look().isSpoken())))));
  }

  private Step send() {
    return draft.text().isBlank()
        ? new Step(state)
        : new Step(
            state
                .withComposer(Composer.of(draft.replacedBy("")))
                .withFilter(Draft.EMPTY)
                .with(UiState.Switch.FROZEN, false)
                .with(UiState.Switch.IN_THE_PAST, false),
            new Step.Send(new Request.Submit(draft.text().strip())));
  }

  private Step recall(int by) {
    int back = Math.clamp(composer.recalled() + by, 0, scene.history().get().size());
    Draft unsent = composer.recalled() == 0 ? draft : composer.unsent();
    return new Step(
        state.withComposer(
            new Composer(
                back == 0
                    ? unsent
                    : draft.replacedBy(scene.history().get().reversed().get(back - 1)),
                back,
                unsent,
                Optional.empty())));
  }
}
