package dev.assay.ui.acp;

import dev.assay.command.Commands;
import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.context.Mode;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Records;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Conclusion;
import dev.assay.session.Feed;
import dev.assay.session.Prompt;
import dev.assay.session.Request;
import dev.assay.session.Update;
import dev.assay.ui.Documents;
import dev.assay.ui.Transcript;
import dev.assay.verify.Printable;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One session as an editor sees it. A turn lasts until the session is idle, or asks something that
 * needs words; the next prompt is then the answer. Its lock orders the editor's thread and its own.
 */
final class EditorSession {
  private final String id;
  private final Feed feed;
  private final Preferences preferences;
  private final Wire wire;
  private final Thread thread = Thread.ofPlatform().name("updates").unstarted(this::relay);
  private final Transcript transcript = new Transcript();

  private Optional<JsonNode> turn = Optional.empty();
  private OptionalInt question = OptionalInt.empty();
  private Optional<Records> run = Optional.empty();
  private Optional<Entry> last = Optional.empty();
  private Optional<ToolCalled> call = Optional.empty();
  private Optional<String> failure = Optional.empty();
  private List<Row> commands = List.of();
  private String stopReason = "";
  private String streamed = "";
  private int submitted;
  private boolean isClosed;

  EditorSession(String id, AcpServer.Opened opened, Wire wire) {
    this.id = id;
    this.feed = opened.feed();
    this.preferences = opened.preferences();
    this.wire = wire;
  }

  void start() {
    thread.start();
  }

  synchronized void prompt(JsonNode request, JsonNode blocks) throws IOException {
    String text =
        PromptText.of(blocks, new PathPolicy(preferences.workspace(), preferences.folders()));
    if (isClosed || turn.isPresent()) {
      throw new UsageException(
          isClosed ? "The session has ended" : "The last prompt is still being worked on");
    }
    turn = Optional.of(request);
    stopReason = "end_turn";
    failure = Optional.empty();
    if (question.isPresent()) {
      feed.send(new Request.Answer(question.getAsInt(), true, false, text));
      question = OptionalInt.empty();
    } else {
      submitted++;
      feed.send(new Request.Submit(text));
    }
  }

  synchronized void cancel() {
    stopReason = "cancelled";
    question = OptionalInt.empty();
    feed.send(new Request.Cancel());
  }

  void setMode(Mode mode) {
    feed.send(new Request.Configure(Setting.MODE, mode.name()));
  }

  void close() throws InterruptedException {
    feed.send(new Request.Close());
    thread.join();
  }

  private void relay() {
    try {
      for (boolean open = true; open; ) {
        open = take(feed.take());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** Says whether more will come. */
  private synchronized boolean take(Update update) {
    transcript.accept(update);
    switch (update) {
      case Update.Began(Records records) -> run = Optional.of(records);
      case Update.Recalled recalled -> run = Optional.of(recalled.records());
      case Update.Recorded(Entry entry) -> relay(entry);
      case Update.Progressed _ -> {
        stream();
        offerCommands();
      }
      case Update.Finished(Conclusion ended) -> finish(ended);
      case Update.Told(Page page)
          when turn.isPresent()
              && page.rows().size() == 1
              && page.rows().getFirst().label().equals("error") ->
          failure = Optional.of(page.rows().getFirst().text());
      case Update.Told(Page page) -> send(Notices.of(page.rows()));
      case Update.Wanted(Update.View view) ->
          Documents.wanted(view, transcript).forEach(page -> send(Notices.of(page.rows())));
      case Update.Prompted(Optional<Prompt> prompt) -> prompt.ifPresent(this::put);
      case Update.Reconfigured _ ->
          send(
              Notices.update("current_mode_update")
                  .put("currentModeId", preferences.settings().text(Setting.MODE)));
      case Update.Returned _ -> {}
      case Update.Idle(int done) -> {
        offerCommands();
        if (done == submitted) {
          endTurn();
        }
      }
      case Update.Closed _ -> {
        isClosed = true;
        endTurn();
      }
    }
    return !isClosed;
  }

  private void relay(Entry entry) {
    last = Optional.of(entry);
    switch (entry.event()) {
      case ToolCalled called -> call = Optional.of(called);
      case ToolFinished _, ToolDenied _ -> call = Optional.empty();
      case ModelReplied reply when !reply.text().isBlank() -> {
        send(
            Notices.message(
                (reply.text().startsWith(streamed)
                        ? reply.text().substring(streamed.length())
                        : "\n\n" + reply.text())
                    + "\n\n"));
        streamed = "";
      }
      case PersonAsked asked when asked.approval() -> seekApproval(entry.seq(), asked);
      case PersonAsked asked -> await(entry.seq(), Notices.message(asked.question() + "\n\n"));
      default -> {}
    }
    Notices.of(entry, runName(), preferences.workspace()).ifPresent(this::send);
  }

  /**
   * The passing text is the model's only if no record has come since the last one that was relayed,
   * and that one starts no command.
   */
  private void stream() {
    String text = feed.progress();
    boolean isTheModels =
        last.filter(entry -> entry.seq() == run.orElseThrow().size()).isPresent()
            && transcript.view().isModelsTurn();
    if (isTheModels && text.length() > streamed.length() && text.startsWith(streamed)) {
      send(Notices.message(text.substring(streamed.length())));
      streamed = text;
    }
  }

  private void seekApproval(int record, PersonAsked asked) {
    ObjectNode about =
        call.map(called -> Notices.called(called, runName(), preferences.workspace()))
            .orElseGet(() ->
                Jsons.object()
                    .put("toolCallId", runName() + " " + record)
                    .put("title", Printable.line(asked.question())));
    ObjectNode request =
        Jsons.object()
            .put("sessionId", id)
            .set(
                "toolCall",
                Notices.withChange(
                    about,
                    asked.detail(),
                    asked.question() + "\n" + asked.detail(),
                    preferences.workspace()));
    ArrayNode options = request.putArray("options");
    option(options, "allow_once", "Yes");
    if (!asked.kind().isEmpty()) {
      option(options, "allow_always", "Yes, and all " + asked.kind());
    }
    option(options, "reject_once", "No");
    String asker = runName();
    wire.ask(
        "session/request_permission",
        request,
        answer -> answer(asker, record, answer.at("/outcome/optionId").asString("")));
  }

  /**
   * Records are numbered anew in each run, so a late answer could otherwise meet another question.
   */
  private synchronized void answer(String asker, int record, String option) {
    if (asker.equals(runName())) {
      feed.send(
          new Request.Answer(
              record, option.matches("allow_(once|always)"), option.equals("allow_always"), ""));
    }
  }

  private static void option(ArrayNode options, String kind, String name) {
    options.addObject().put("optionId", kind).put("kind", kind).put("name", name);
  }

  private void put(Prompt prompt) {
    if (prompt.secret()) {
      send(
          Notices.of(
              List.of(
                  new Row(
                      "key", "An editor would show and keep it. Give it to assay in a terminal"))));
      feed.send(new Request.Answer(0, false, false, ""));
    } else {
      await(
          0,
          Notices.of(
              Stream.concat(
                      Stream.of(new Row("question", prompt.question())),
                      IntStream.range(0, prompt.options().size())
                          .mapToObj(
                              at -> new Row(String.valueOf(at + 1), prompt.options().get(at))))
                  .toList()));
    }
  }

  private void await(int record, ObjectNode asking) {
    send(asking);
    question = OptionalInt.of(record);
    endTurn();
  }

  private void finish(Conclusion ended) {
    streamed = "";
    if (!ended.isOwnCommand()) {
      send(Notices.of(ended));
    }
    switch (ended.end().stop()) {
      case CANCELLED -> stopReason = "cancelled";
      case BUDGET -> stopReason = "max_turn_requests";
      case ERROR -> failure = Optional.of(ended.end().message());
      case COMPLETED, UNFINISHED, NEEDS_PERSON, STALLED -> {}
    }
  }

  private void endTurn() {
    turn.ifPresent(request ->
        failure
            .filter(_ -> !stopReason.equals("cancelled"))
            .ifPresentOrElse(
                why -> wire.fail(request, Wire.FAILED, why),
                () -> wire.answer(request, Jsons.object().put("stopReason", stopReason))));
    turn = Optional.empty();
  }

  private void offerCommands() {
    List<Row> now = Commands.listed(feed.commands());
    if (!now.equals(commands)) {
      commands = now;
      ObjectNode update = Notices.update("available_commands_update");
      ArrayNode list = update.putArray("availableCommands");
      now.forEach(row ->
          list.addObject()
              .put("name", row.label().substring(1))
              .put("description", row.text())
              .putObject("input")
              .put("hint", ""));
      send(update);
    }
  }

  private String runName() {
    return run.map(records -> records.start().run()).orElse("");
  }

  private void send(ObjectNode update) {
    wire.tell("session/update", Jsons.object().put("sessionId", id).set("update", update));
  }
}
