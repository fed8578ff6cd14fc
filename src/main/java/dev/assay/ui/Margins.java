package dev.assay.ui;

import dev.assay.ledger.Event.RunStarted;
import dev.assay.projection.RunView;
import dev.assay.projection.Tone;
import dev.assay.session.Feed;
import dev.assay.ui.keys.Action;
import dev.assay.ui.keys.EditAction;
import dev.assay.ui.keys.GlobalAction;
import dev.assay.ui.keys.PaneAction;
import dev.assay.verify.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The two lines of the header, and the bottom line with its hints or what is being typed. */
final class Margins {
  static final int HEADER_LINES = 2;

  private Margins() {}

  static void draw(Frame frame, UiState state, Scene scene) {
    header(frame, state, scene);
    if (state.mode() instanceof UiState.Mode.Filtering) {
      input(frame, "filter: ", state.filter(), scene);
    } else if (scene.isAnswering(state)) {
      Draft answer = state.answer();
      input(
          frame,
          state.mode() instanceof UiState.Mode.Refusing
              ? "why not (enter refuses): "
              : "answer (enter sends, escape declines): ",
          scene.asking().orElseThrow().isSecret()
              ? Draft.EMPTY.typed("*".repeat(answer.text().length()))
              : answer,
          scene);
    } else {
      frame.put(
          1,
          scene.height() - 1,
          scene.width() - 2,
          state.notice().isEmpty()
              ? hints(state, scene)
              : List.of(new Span(state.notice(), Tone.WARNING)));
    }
  }

  private static void header(Frame frame, UiState state, Scene scene) {
    RunView view = scene.view();
    Optional<RunStarted> run = view.latest(RunStarted.class);
    Span badge = badge(state, scene);
    int width = scene.width() - 2;
    frame.put(
        1,
        0,
        width - badge.text().length() - 1,
        List.of(
            new Span(
                state.worker().isEmpty()
                    ? "assay  "
                    : "worker " + scene.workers().nameOf(state.worker()) + "  ",
                Span.LABEL,
                Span.Weight.BOLD),
            new Span(run.map(RunStarted::task).orElse(""), Tone.PLAIN).with(Span.Weight.BOLD)));
    frame.put(Math.max(0, 1 + width - badge.text().length()), 0, width, List.of(badge));
    Duration time = view.elapsed(scene.now());
    String counts =
        run.map(started ->
                String.format(
                        Locale.ROOT,
                        "%d:%02d · step %d",
                        time.toMinutes(),
                        time.toSecondsPart(),
                        view.spending().stepsWithWorkers())
                    + (width < 60
                        ? ""
                        : " · tokens "
                            + view.spending().tokens()
                            + " · attempt "
                            + view.attempt()
                            + "/"
                            + started.attempts()))
            .orElse("");
    int room = width - counts.length() - 2;
    frame.put(
        1,
        1,
        room,
        List.of(
            new Span(
                scene.setting().length() <= room
                    ? scene.setting()
                    : scene.setting().replaceFirst(" · /.*/", " · …/"),
                Tone.MUTED)));
    frame.put(
        Math.max(1, 1 + width - counts.length()), 1, width, List.of(new Span(counts, Tone.MUTED)));
  }

  private static Span badge(UiState state, Scene scene) {
    Optional<String> warning =
        state.is(UiState.Switch.FROZEN)
            ? Optional.of("frozen, " + scene.unseen() + " new")
            : scene
                .asking()
                .map(_ -> "waiting for you")
                .or(() ->
                    scene
                        .moment(state)
                        .map(item ->
                            "as of "
                                + (item.row().records().isEmpty()
                                    ? "now"
                                    : "record " + item.row().records().getLast())));
    return warning
        .map(text -> new Span(" " + text + " ", Tone.WARNING))
        .or(() ->
            scene
                .transcript()
                .conclusion()
                .filter(_ -> !scene.transcript().isOwnCommand())
                .map(ended -> ended.verdict().verdict())
                .map(verdict ->
                    new Span(
                        scene.view().goal().map(goal -> " goal " + goal + ",").orElse("")
                            + " "
                            + Words.of(verdict)
                            + " ",
                        Tone.of(verdict))))
        .map(span -> span.with(Span.Weight.SELECTED))
        .orElse(
            new Span(
                scene.isRunning()
                    ? scene.view().goal().map(goal -> "goal " + goal).orElse("running")
                    : scene.hasComposer()
                        ? "ready"
                        : scene
                            .feed()
                            .checking()
                            .map(count -> "checking the bundle " + Layout.bar(count))
                            .orElse(
                                scene.feed().kind() == Feed.Kind.PAST ? "reading the records" : ""),
                Tone.MUTED));
  }

  private static void input(Frame frame, String label, Draft draft, Scene scene) {
    String prompt = label.length() > scene.width() / 2 ? "> " : label;
    String before =
        scene
            .ruler()
            .split(
                draft.text().substring(0, draft.caret()),
                Math.max(2, scene.width() - prompt.length() - 2))
            .getLast();
    int row = scene.height() - 1;
    int caret =
        frame.put(
            1,
            row,
            scene.width() - 1,
            List.of(new Span(prompt, Span.LABEL), new Span(before, Tone.PLAIN)));
    frame.put(
        caret,
        row,
        scene.width() - caret,
        List.of(new Span(draft.text().substring(draft.caret()), Tone.PLAIN)));
    frame.putCaret(caret, row);
  }

  /** As many hints as fit, the most useful first. */
  private static List<Span> hints(UiState state, Scene scene) {
    List<Span> line = new ArrayList<>();
    int room = scene.width();
    if (!state.filter().text().isEmpty()) {
      String filter = scene.ruler().clip("filter: " + state.filter().text(), room / 3) + "  ";
      line.add(new Span(filter, Tone.WARNING));
      room -= scene.ruler().width(filter);
    }
    List<Action> offered = new ArrayList<>(offered(state, scene));
    if (!scene.workers().runs().isEmpty() && offered.contains(PaneAction.EXPAND)) {
      offered.addAll(
          1,
          state.worker().isEmpty()
              ? List.of(PaneAction.WORKER)
              : List.of(PaneAction.WORKER, PaneAction.BACK));
    }
    for (Action action : offered) {
      String key = scene.keymap().keyOf(action);
      String hint = hint(action, state, scene);
      if (room >= key.length() + hint.length() + 3) {
        room -= key.length() + hint.length() + 3;
        line.addAll(
            List.of(
                new Span(key, Span.LABEL, Span.Weight.BOLD),
                new Span(" " + hint + (room >= 2 ? "  " : ""), Tone.MUTED)));
      }
    }
    return line;
  }

  private static String hint(Action action, UiState state, Scene scene) {
    if (state.composer().selector().isPresent()
        && (action == EditAction.SEND || action == EditAction.DISMISS)) {
      return action == EditAction.SEND ? "choose" : "close";
    } else if (action == PaneAction.ALWAYS) {
      return "allow all "
          + scene
              .asking()
              .map(Asking::kind)
              .filter(kind -> kind.length() < scene.width() - 50)
              .orElse("such");
    }
    return action == EditAction.SEND && scene.isRunning()
        ? "queue"
        : action == EditAction.DISMISS && scene.isRunning()
            ? scene.view().goal().map(_ -> "pause").orElse("cancel")
            : action.hint();
  }

  private static List<Action> offered(UiState state, Scene scene) {
    Optional<Asking> approval = scene.asking().filter(Asking::isApproval);
    if (state.mode() instanceof UiState.Mode.Reading reading) {
      return reading.pages().size() > 1
          ? List.of(
              PaneAction.BACK,
              PaneAction.LATER,
              PaneAction.EARLIER,
              PaneAction.DOWN,
              PaneAction.UP,
              PaneAction.PAGE_DOWN)
          : List.of(
              PaneAction.BACK,
              PaneAction.DOWN,
              PaneAction.UP,
              PaneAction.PAGE_DOWN,
              PaneAction.TOP,
              PaneAction.BOTTOM);
    } else if (scene.isComposing(state)) {
      return scene.isRunning()
          ? List.of(
              EditAction.SEND,
              EditAction.DISMISS,
              EditAction.PANES,
              EditAction.NEW_LINE,
              EditAction.SCROLL_UP)
          : List.of(
              EditAction.SEND,
              EditAction.PANES,
              EditAction.NEW_LINE,
              EditAction.HISTORY,
              EditAction.EDITOR,
              EditAction.SCROLL_UP);
    } else if (approval.isPresent()) {
      return Stream.<Action>of(
              PaneAction.ALLOW,
              PaneAction.DENY,
              PaneAction.ALWAYS,
              PaneAction.GIVE_REASON,
              PaneAction.KEYS,
              PaneAction.DOWN,
              PaneAction.UP,
              GlobalAction.CANCEL)
          .filter(action -> action != PaneAction.ALWAYS || !approval.get().kind().isEmpty())
          .toList();
    }
    return scene.isRunning()
        ? List.of(
            PaneAction.KEYS,
            GlobalAction.CANCEL,
            PaneAction.LEAVE,
            PaneAction.NEXT_PANE,
            PaneAction.EXPAND,
            PaneAction.FILTER,
            PaneAction.FREEZE,
            PaneAction.SKIP,
            PaneAction.COPY,
            PaneAction.EVIDENCE)
        : List.of(
            PaneAction.KEYS,
            PaneAction.LEAVE,
            PaneAction.DIFF,
            PaneAction.OPEN_PAGE,
            PaneAction.NEXT_PANE,
            PaneAction.EXPAND,
            PaneAction.EVIDENCE,
            PaneAction.FILTER,
            PaneAction.EARLIER,
            PaneAction.JUMP,
            PaneAction.ATTEMPTS,
            PaneAction.OPEN_FOLDER);
  }
}
