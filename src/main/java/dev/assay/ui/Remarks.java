package dev.assay.ui;

import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.RequestFailed;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Stop;
import dev.assay.projection.Conversation;
import dev.assay.projection.Narration;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import dev.assay.projection.Tone;
import dev.assay.verify.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the F-keys say. All of it is read from the ledger; no model is asked. */
final class Remarks {
  private Remarks() {}

  static Page activity(Scene scene) {
    RunView view = scene.view();
    if (scene.asking().isPresent()) {
      return new Page("", scene.asking().get().rows(true));
    }
    return Page.note(
        "status",
        scene.isRunning()
            ? view.activity()
                + "; step "
                + view.spending().stepsWithWorkers()
                + ", attempt "
                + view.attempt()
                + ", "
                + Narration.time(view.elapsed(scene.now()).toMillis())
                + ", tokens "
                + view.spending().tokens()
            : "nothing is running"
                + scene
                    .transcript()
                    .conclusion()
                    .map(ended -> "; the last verdict is " + Words.of(ended.verdict().verdict()))
                    .orElse(""));
  }

  static Page place(UiState state, Scene scene) {
    Pane focus = scene.focus(state);
    int rows = scene.items(focus, state).size();
    String where =
        state.mode() instanceof UiState.Mode.Reading reading
            ? "reading " + reading.page().title()
            : focus == Pane.COMPOSER
                ? "in the composer"
                : focus == Pane.PANEL
                    ? "in the panel"
                    : "in the "
                        + Words.of(focus)
                        + " pane, row "
                        + Math.min(rows, scene.cursor(focus, state, rows).row() + 1)
                        + " of "
                        + rows;
    return Page.note("place", where + "; " + scene.setting());
  }

  private static Optional<Row> lastReply(Scene scene) {
    return scene.transcript().last(ModelReplied.class).map(Item::whole);
  }

  static Page reply(Scene scene) {
    return lastReply(scene)
        .map(row -> new Page("", List.of(row)))
        .orElse(Page.note("status", "the model has not replied"));
  }

  static Page summary(Scene scene) {
    return lastReply(scene)
        .map(row -> {
          String text = Markdown.spoken(row.text());
          String start = Conversation.clip(text.split("(?<=[.!?])\\s|\n", 2)[0], 300);
          return new Page(
              "",
              List.of(
                  new Row("model", start).in(Tone.NARRATIVE),
                  new Row(
                      "length",
                      Words.count(text.split("\\s+", -1).length, "word")
                          + ", "
                          + Words.count(
                              row.text().split("(?m)^\\s*```", -1).length / 2, "code block"))));
        })
        .orElseGet(() -> reply(scene));
  }

  static Page draft(UiState state) {
    return Page.note(
        "draft",
        state.composer().draft().text().isEmpty() ? "empty" : state.composer().draft().text());
  }

  static Page turn(Scene scene) {
    List<Row> rows =
        Stream.of(RunStarted.class, ModelReplied.class, VerdictReached.class)
            .flatMap(type -> scene.transcript().last(type).stream())
            .map(Item::whole)
            .toList();
    return rows.isEmpty() ? Page.note("status", "there has been no turn") : new Page("", rows);
  }

  static Page queue(Scene scene) {
    List<String> queued = scene.feed().queued();
    return queued.isEmpty()
        ? Page.note("queued", "nothing")
        : new Page("", queued.stream().map(text -> new Row("queued", text)).toList());
  }

  static Page keyHealth(Scene scene) {
    RunView view = scene.view();
    Optional<String> fault =
        view.failedRequests() > 0
            ? view.latest(RequestFailed.class)
                .map(failed ->
                    Words.count(view.failedRequests(), "request") + " failed: " + failed.message())
            : view.latest(RunEnded.class)
                .filter(end -> end.stop() == Stop.ERROR || end.stop() == Stop.STALLED)
                .map(RunEnded::message);
    return Page.note(
        "provider",
        fault.orElse(
            view.latest(ModelReplied.class).isPresent()
                ? "the last request was answered"
                : "no request has been answered yet"));
  }

  static Page tool(Scene scene) {
    return scene
        .transcript()
        .last(ToolCalled.class)
        .map(item ->
            new Page("", Stream.concat(Stream.of(item.whole()), item.body().stream()).toList()))
        .orElse(Page.note("status", "no tool has been called"));
  }
}
