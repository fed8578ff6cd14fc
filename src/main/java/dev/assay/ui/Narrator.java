package dev.assay.ui;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Feed;
import dev.assay.session.Update;
import dev.assay.ui.keys.Action;
import dev.assay.ui.keys.PaneAction;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The screen-reader front end. It has the screen's state and keys, and so all its features, but
 * says what changed, once, in the terminal's own scrollback.
 */
final class Narrator implements Presenter {
  private static final int MOST_CHOICES_SAID = 20;

  private final Device device;
  private final LineEcho echo;
  private String label = "";
  private boolean isTyping;
  private boolean isAwaitingAnswer;

  Narrator(Device device, Ruler ruler) {
    this.device = device;
    this.echo = new LineEcho(ruler);
  }

  void say(String text) throws IOException {
    device.write(echo.close(device.size().width()) + text + "\n");
    isTyping = false;
    isAwaitingAnswer = false;
  }

  private void say(List<Row> rows) throws IOException {
    if (!rows.isEmpty()) {
      say(Spoken.of(rows));
    }
  }

  @Override
  public void heard(Update update, Scene scene) throws IOException {
    Transcript transcript = scene.transcript();
    switch (update) {
      case Update.Recorded(Entry entry) when scene.feed().kind() != Feed.Kind.PAST -> {
        say(
            entry.event() instanceof PersonAsked
                ? question(scene)
                : Spoken.news(entry, transcript));
      }
      case Update.Recorded(Entry entry) when entry.event() instanceof RunStarted ->
          say(transcript.last(RunStarted.class).map(Item::whole).stream().toList());
      case Update.Prompted _ -> say(question(scene));
      case Update.Finished _ when !scene.hasComposer() -> {
        say(Evidence.summary(transcript.view(), transcript.conclusion().orElseThrow()));
        if (scene.feed().kind() == Feed.Kind.PAST) {
          say(
              "help: "
                  + String.join(
                      ", ",
                      hints(
                          scene,
                          PaneAction.UP,
                          PaneAction.EXPAND,
                          PaneAction.NEXT_PANE,
                          PaneAction.DIFF,
                          PaneAction.KEYS,
                          PaneAction.LEAVE)));
        }
      }
      case Update.Told(Page page) -> say(page.rows());
      case Update.Returned(String text) -> say(List.of(new Row("draft", text)));
      default -> {}
    }
  }

  private static List<String> hints(Scene scene, Action... actions) {
    return Arrays.stream(actions)
        .map(action -> scene.keymap().keyOf(action) + " for " + action.hint())
        .toList();
  }

  private static List<Row> question(Scene scene) {
    return scene
        .asking()
        .map(asked ->
            Stream.concat(
                    asked.rows(true).stream(),
                    Stream.of(
                        new Row(
                            "type",
                            (asked.options().isEmpty() ? "your answer" : "a number")
                                + ", then Enter. Escape declines.")))
                .toList())
        .orElse(List.of());
  }

  @Override
  public void pressed(UiState before, UiState after, Scene scene) throws IOException {
    Optional<Selector> list = after.composer().selector();
    if (!after.notice().isEmpty() && !after.notice().equals(before.notice())) {
      say(List.of(new Row("note", after.notice())));
    }
    if (after.mode() instanceof UiState.Mode.Reading reading) {
      if (!reading.equals(before.mode())) {
        say(
            "page: "
                + reading.page().title()
                + "\n"
                + Spoken.of(reading.page().rows())
                + "\nend of page"
                + (reading.index() + 1 < reading.pages().size()
                    ? "; " + scene.keymap().keyOf(PaneAction.LATER) + " for the next"
                    : ""));
      }
    } else if (list.isPresent()
        && !list.equals(before.composer().selector())
        && list.get().number().isEmpty()) {
      choices(
          list.get(),
          before.composer().selector().isEmpty()
              || !before.composer().draft().equals(after.composer().draft()),
          after,
          scene);
    } else if (scene.focus(after) != scene.focus(before)
        || (before.mode() instanceof UiState.Mode.Filtering
            && !before.mode().equals(after.mode()))) {
      Pane pane = scene.focus(after);
      say(
          pane == Pane.PANEL
              ? question(scene)
              : List.of(
                  new Row(
                      "focus",
                      pane == Pane.COMPOSER
                          ? "composer"
                          : Words.of(pane)
                              + " pane, "
                              + Words.count(scene.items(pane, after).size(), "row"))));
      if (pane != Pane.PANEL) {
        row(after, scene);
      }
    } else if (!after.cursors().equals(before.cursors())
        && after.filter().equals(before.filter())
        && after.composer().equals(before.composer())) {
      row(scene.isComposing(after) ? after.withFocus(Pane.ACTIONS) : after, scene);
    }
    isTyping = true;
  }

  private void row(UiState state, Scene scene) throws IOException {
    say(scene.selected(state).map(Item::whole).stream().toList());
  }

  private void choices(Selector list, boolean isNew, UiState state, Scene scene)
      throws IOException {
    List<Row> choices = list.choices(state.composer().draft(), scene);
    IntStream said =
        isNew
            ? IntStream.range(0, Math.min(MOST_CHOICES_SAID, choices.size()))
            : IntStream.of(list.index()).filter(index -> index < choices.size());
    say(
        Stream.concat(
                Stream.of(
                        new Row(
                            "menu",
                            Words.count(choices.size(), "choice")
                                + ". Type a number, then Enter. Escape closes it."))
                    .filter(_ -> isNew),
                said.mapToObj(index ->
                    new Row(
                        "option " + (index + 1),
                        (choices.get(index).label() + " " + choices.get(index).text()).strip())))
            .toList());
  }

  /**
   * While the model works, the line comes back only once the person types, so news is not strewn
   * with prompts.
   */
  @Override
  public void show(UiState state, Scene scene) throws IOException {
    String number = state.composer().selector().map(Selector::number).orElse("");
    String wanted =
        state.mode() instanceof UiState.Mode.Filtering
            ? "filter: "
            : scene.isAnswering(state)
                ? "answer: "
                : !scene.isComposing(state) ? "" : number.isEmpty() ? "you: " : "choice: ";
    Draft draft =
        switch (wanted) {
          case "filter: " -> state.filter();
          case "answer: " -> scene.asking().orElseThrow().isSecret() ? Draft.EMPTY : state.answer();
          case "choice: " -> Draft.EMPTY.typed(number);
          default -> state.composer().draft();
        };
    StringBuilder out = new StringBuilder(wanted.equals(label) ? "" : echo.close(scene.width()));
    label = wanted;
    if (!wanted.isEmpty()
        && (echo.isOpen()
            || (!wanted.equals("you: ") && !isAwaitingAnswer)
            || (isTyping && !draft.text().isEmpty())
            || (!isAwaitingAnswer && !scene.isRunning() && scene.asking().isEmpty()))) {
      out.append(
          echo.update(
              wanted + draft.text().substring(0, draft.caret()),
              draft.text().substring(draft.caret()),
              scene.width()));
    }
    if (!out.isEmpty()) {
      device.write(out.toString());
    }
  }

  /** What was sent stays on its line. */
  @Override
  public void sent() throws IOException {
    close();
    isAwaitingAnswer = true;
  }

  @Override
  public void close() throws IOException {
    device.write(echo.close(device.size().width()));
  }
}
