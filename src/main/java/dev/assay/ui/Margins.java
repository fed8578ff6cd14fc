package dev.assay.ui;

import dev.assay.ledger.Event.RunStarted;
import dev.assay.projection.RunView;
import dev.assay.projection.Tone;
import dev.assay.ui.UiState.Mode;
import dev.assay.verify.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The two lines of the header, and the bottom line with its hints or what is being typed. */
final class Margins {
  private Margins() {}

  static void draw(Frame frame, UiState state, Scene scene) {
    scene.view().latest(RunStarted.class).ifPresent(run -> header(frame, run, state, scene));
    int row = scene.height() - 1;
    if (state.mode() instanceof Mode.Filtering) {
      input(frame, "filter: ", state.filter(), scene);
    } else if (scene.isAnswering(state)) {
      input(frame, "answer (enter sends, escape skips): ", state.draft(), scene);
    } else {
      frame.put(
          1,
          row,
          scene.width() - 2,
          state.notice().isEmpty()
              ? hints(state, scene)
              : List.of(new Span(state.notice(), Tone.WARNING)));
    }
  }

  private static void header(Frame frame, RunStarted run, UiState state, Scene scene) {
    Span badge = badge(state, scene);
    int width = scene.width() - 2;
    frame.put(
        1,
        0,
        width - badge.text().length() - 1,
        List.of(
            new Span("assay  ", Span.LABEL, Span.Weight.BOLD),
            new Span(run.task(), Tone.PLAIN).with(Span.Weight.BOLD)));
    frame.put(Math.max(0, 1 + width - badge.text().length()), 0, width, List.of(badge));

    RunView view = scene.view();
    Duration time = view.elapsed(scene.now());
    String counts =
        String.format(
            Locale.ROOT,
            "%d:%02d · step %d · tokens %s · attempt %d/%d",
            time.toMinutes(),
            time.toSecondsPart(),
            view.spending().steps(),
            view.spending().tokens(),
            view.attempt(),
            run.attempts());
    String model = run.model().isEmpty() ? "no model" : run.model();
    int room = width - counts.length() - 2;
    String workspace =
        model.length() + run.workspace().length() + 3 <= room
            ? run.workspace()
            : "…" + run.workspace().substring(Math.max(0, run.workspace().lastIndexOf('/')));
    frame.put(1, 1, room, List.of(new Span(model + " · " + workspace, Tone.MUTED)));
    frame.put(
        Math.max(1, 1 + width - counts.length()), 1, width, List.of(new Span(counts, Tone.MUTED)));
  }

  private static Span badge(UiState state, Scene scene) {
    if (state.frozen()) {
      return new Span(" frozen, " + scene.unseen() + " new ", Tone.WARNING)
          .with(Span.Weight.SELECTED);
    } else if (scene.view().question().isPresent()) {
      return new Span(" waiting for you ", Tone.WARNING).with(Span.Weight.SELECTED);
    }
    return scene
        .conclusion()
        .map(ended -> ended.verdict().verdict())
        .map(
            verdict ->
                new Span(" " + Words.of(verdict) + " ", Tone.of(verdict))
                    .with(Span.Weight.SELECTED))
        .orElse(new Span("running", Tone.MUTED));
  }

  private static void input(Frame frame, String label, String text, Scene scene) {
    String prompt = label.length() > scene.width() / 2 ? "> " : label;
    String shown =
        scene.ruler().wrap(text, Math.max(2, scene.width() - prompt.length() - 2)).getLast();
    int row = scene.height() - 1;
    frame.putCaret(
        frame.put(
            1,
            row,
            scene.width() - 1,
            List.of(new Span(prompt, Span.LABEL), new Span(shown, Tone.PLAIN))),
        row);
  }

  /** As many hints as fit, the most useful first. */
  private static List<Span> hints(UiState state, Scene scene) {
    List<Span> line = new ArrayList<>();
    int room = scene.width();
    if (!state.filter().isEmpty()) {
      String filter = scene.ruler().clip("filter: " + state.filter(), room / 3) + "  ";
      line.add(new Span(filter, Tone.WARNING));
      room -= scene.ruler().width(filter);
    }
    for (Action action : offered(state, scene)) {
      String key = scene.keymap().keysOf(action).getFirst();
      room -= key.length() + action.hint().length() + 3;
      if (room >= 0) {
        line.add(new Span(key, Span.LABEL, Span.Weight.BOLD));
        line.add(new Span(" " + action.hint(), Tone.MUTED));
        line.add(new Span(room >= 2 ? "  " : "", Tone.MUTED));
      }
    }
    return line;
  }

  private static List<Action> offered(UiState state, Scene scene) {
    if (state.mode() instanceof Mode.Reading) {
      return List.of(
          Action.BACK, Action.DOWN, Action.UP, Action.PAGE_DOWN, Action.TOP, Action.BOTTOM);
    } else if (scene
        .view()
        .question()
        .filter(question -> question.asked().approval())
        .isPresent()) {
      return List.of(
          Action.ALLOW,
          Action.DENY,
          Action.HELP,
          Action.DOWN,
          Action.UP,
          Action.NEXT_PANE,
          Action.CANCEL);
    } else if (scene.conclusion().isPresent()) {
      return List.of(
          Action.HELP,
          Action.LEAVE,
          Action.OPEN_PAGE,
          Action.OPEN_FOLDER,
          Action.EVIDENCE,
          Action.NEXT_PANE,
          Action.EXPAND,
          Action.FILTER,
          Action.DOWN,
          Action.UP);
    }
    return List.of(
        Action.HELP,
        Action.CANCEL,
        Action.LEAVE,
        Action.NEXT_PANE,
        Action.EXPAND,
        Action.FILTER,
        Action.FREEZE,
        Action.SKIP,
        Action.EVIDENCE,
        Action.DOWN,
        Action.UP);
  }
}
