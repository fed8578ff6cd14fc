package dev.assay.ui;

import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.List;

/** The composer at the bottom of a session, with its selector and what is queued above it. */
final class Footer {
  private static final String PROMPT = "› ";
  private static final int MOST_QUEUED_SHOWN = 2;

  private final UiState state;
  private final Scene scene;
  private final List<List<Span>> above = new ArrayList<>();
  private final List<List<Span>> lines = new ArrayList<>();
  private String position = "";
  private int caretRow;
  private int caretColumn;

  Footer(UiState state, Scene scene) {
    this.state = state;
    this.scene = scene;
    if (scene.hasComposer()) {
      layOutDraft(state.composer().draft(), Math.max(2, scene.width() - 3 - PROMPT.length()));
      state
          .composer()
          .selector()
          .filter(_ -> scene.isComposing(state))
          .ifPresentOrElse(
              this::layOutList,
              () ->
                  scene.feed().queued().reversed().stream()
                      .limit(MOST_QUEUED_SHOWN)
                      .forEach(text ->
                          above.addFirst(
                              List.of(
                                  new Span("queued    ", Span.LABEL),
                                  new Span(text, Tone.MUTED)))));
    }
  }

  int height() {
    return lines.isEmpty() ? 0 : above.size() + 1 + lines.size();
  }

  /** Returns how many rows it took. */
  int draw(Frame frame) {
    int top = scene.height() - 1 - height();
    int rule = top + above.size();
    if (!lines.isEmpty()) {
      frame.put(above, 1, top, scene.width() - 2);
      frame.title(
          scene.isRunning() ? "steer" : "task",
          scene.isComposing(state),
          position,
          0,
          rule,
          scene.width());
      frame.put(lines, 1, rule + 1, scene.width() - 2);
    }
    if (scene.isComposing(state)) {
      frame.putCaret(1 + PROMPT.length() + caretColumn, rule + 1 + caretRow);
    }
    return height();
  }

  /**
   * Only the lines around the caret are measured, so a long paste costs no more than a short one.
   */
  private void layOutDraft(Draft draft, int width) {
    String text = draft.text();
    int room = Math.max(1, scene.height() / 4);
    int from = draft.caret();
    for (int line = 0; line < room && from > 0; line++) {
      from = text.lastIndexOf('\n', from - (line == 0 ? 1 : 2)) + 1;
    }
    from = Math.max(from, draft.caret() - 2 * room * width);
    List<String> before = scene.ruler().split(text.substring(from, draft.caret()), width);
    List<String> all =
        scene
            .ruler()
            .split(
                text.substring(from, Math.min(text.length(), draft.caret() + 2 * room * width)),
                width);
    int first = Math.clamp(before.size() - room, 0, all.size() - 1);
    caretRow = before.size() - 1 - first;
    caretColumn = scene.ruler().width(before.getLast());
    all.stream()
        .skip(first)
        .limit(room)
        .forEach(line ->
            lines.add(
                List.of(
                    new Span(lines.isEmpty() ? PROMPT : "  ", Span.LABEL, Span.Weight.BOLD),
                    new Span(line, Tone.PLAIN))));
    if (from > 0 || all.size() > room) {
      position =
          "line "
              + text.substring(0, draft.caret()).split("\n", -1).length
              + " of "
              + text.split("\n", -1).length;
    }
  }

  private void layOutList(Selector selector) {
    List<Row> choices = selector.choices(state.composer().draft(), scene);
    int room = Math.max(1, scene.height() / 2 - lines.size() - 3);
    above.add(List.of(new Span("─".repeat(Math.max(0, scene.width() - 2)), Span.RULE)));
    int index = Math.min(selector.index(), choices.size() - 1);
    int first = Math.clamp(index - room / 2, 0, Math.max(0, choices.size() - room));
    for (int at = first; at < Math.min(choices.size(), first + room); at++) {
      Row choice = choices.get(at);
      above.add(
          List.of(
              new Span(at == index ? PROMPT : "  ", Span.LABEL),
              new Span(
                  choice.label(),
                  Span.LABEL,
                  at == index ? Span.Weight.SELECTED : Span.Weight.NORMAL),
              new Span(
                  " ".repeat(Math.max(1, 16 - choice.label().length())) + choice.text(),
                  Tone.MUTED)));
    }
    position =
        Words.of(selector.kind())
            + (choices.isEmpty() ? ": none fits" : " " + (index + 1) + "/" + choices.size());
  }
}
