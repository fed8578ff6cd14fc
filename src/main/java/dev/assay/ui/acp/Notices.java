package dev.assay.ui.acp;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Event.LessonsDrawn;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.PersonWarned;
import dev.assay.ledger.Event.PlanWritten;
import dev.assay.ledger.Event.ReviewNoted;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.Stop;
import dev.assay.projection.Conversation;
import dev.assay.projection.Narration;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.session.Conclusion;
import dev.assay.verify.GateStatus;
import dev.assay.verify.Printable;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Records and pages as the protocol's session updates. What the harness has measured goes as tool
 * calls, since the model could write anything in a message.
 */
final class Notices {
  private static final int LONGEST_OUTPUT = 20_000;

  private Notices() {}

  static ObjectNode update(String kind) {
    return Jsons.object().put("sessionUpdate", kind);
  }

  static ObjectNode message(String text) {
    return update("agent_message_chunk").set("content", text(text));
  }

  static ObjectNode of(List<Row> rows) {
    return message(
        rows.stream()
            .map(row ->
                "**"
                    + row.label()
                    + "** "
                    + (row.form() == Row.Form.MARKDOWN
                        ? "\n\n" + row.text()
                        : row.text().contains("\n")
                            ? "\n" + fenced(row.text())
                            : literal(row.text()))
                    + "\n\n")
            .collect(joining()));
  }

  /** Nothing for a record that is told in another way, or not worth telling. */
  static Optional<ObjectNode> of(Entry entry, String run, Path workspace) {
    Row row = Narration.whole(entry);
    return Optional.ofNullable(
        switch (entry.event()) {
          case PlanWritten plan -> {
            ObjectNode update = update("plan");
            ArrayNode entries = update.putArray("entries");
            plan.items()
                .forEach(item ->
                    entries
                        .addObject()
                        .put("content", item.text())
                        .put("priority", "medium")
                        .put("status", Words.of(item.state())));
            yield update;
          }
          case Event routine when Narration.isRoutine(routine) -> null;
          case ToolCalled call ->
              called(call, run, workspace)
                  .put("sessionUpdate", "tool_call")
                  .put("status", "in_progress");
          case ToolFinished done -> finished(done, run, workspace);
          case ToolDenied denied ->
              withText(
                  call("tool_call_update", run + " " + denied.call(), "failed"), denied.reason());
          case GateStarted gate ->
              gate.purpose() != Purpose.FINAL
                  ? null
                  : step(run + " gate " + gate.gate() + gate.tree(), row, "in_progress")
                      .put("kind", "execute");
          case GateFinished gate ->
              gate.purpose() != Purpose.FINAL
                  ? null
                  : withText(
                      call(
                              "tool_call_update",
                              run + " gate " + gate.gate() + gate.tree(),
                              gate.status() == GateStatus.PASSED ? "completed" : "failed")
                          .put("title", title(row)),
                      gate.output());
          case ReviewNoted _, LessonsDrawn _, PersonWarned _ -> of(List.of(row));
          case RunStarted _,
              RunEnded _,
              ModelReplied _,
              PersonAsked _,
              PersonAnswered _,
              VerdictReached _,
              BaseSealed _,
              ChangeCaptured _ ->
              null;
          default ->
              withText(
                  step(
                      run + " " + entry.seq(),
                      row,
                      row.tone() == Tone.BAD || row.tone() == Tone.WARNING
                          ? "failed"
                          : "completed"),
                  row.text());
        });
  }

  static ObjectNode of(Conclusion ended) {
    Verdict verdict = ended.verdict().verdict();
    boolean isWell =
        ended.end().stop() == Stop.COMPLETED
            && (verdict == Verdict.VERIFIED || verdict == Verdict.UNCHANGED);
    return withText(
        step(
            ended.run() + " verdict",
            new Row("verdict", Words.of(verdict) + ", " + Narration.of(ended.end())),
            isWell ? "completed" : "failed"),
        Narration.withReasons(ended.verdict())
            + "\n"
            + Narration.meaning(ended.verdict())
            + ended.bundle().map(bundle -> "\nBundle: " + bundle.folder()).orElse(""));
  }

  static ObjectNode called(ToolCalled call, String run, Path workspace) {
    ObjectNode update =
        Jsons.object()
            .put("toolCallId", run + " " + call.call())
            .put("title", title(new Row("tool", call.tool() + " " + call.subject())))
            .put("kind", kindOf(call.tool()));
    Jsons.parse(call.arguments())
        .ifPresent(arguments -> {
          update.set("rawInput", arguments);
          if (arguments.path("path").isString()
              && !arguments.path("path").asString("").contains("\0")) {
            update
                .putArray("locations")
                .addObject()
                .put(
                    "path",
                    workspace.resolve(arguments.path("path").asString("")).normalize().toString());
          }
        });
    return update;
  }

  private static String kindOf(String tool) {
    return switch (tool) {
      case "bash" -> "execute";
      case "read_file", "list_dir", "read_output", "skill_view" -> "read";
      case "write_file", "edit_file", "apply_patch" -> "edit";
      case "grep", "glob", "recall", "web_search" -> "search";
      case "web_fetch" -> "fetch";
      default -> "other";
    };
  }

  private static ObjectNode finished(ToolFinished done, String run, Path workspace) {
    return withChange(
        call("tool_call_update", run + " " + done.call(), done.ok() ? "completed" : "failed"),
        requireNonNullElse(done.diff(), ""),
        done.output(),
        workspace);
  }

  /** With the patch's hunks as the editor's own diffs, or where it has none, with the text. */
  static ObjectNode withChange(ObjectNode update, String patch, String otherwise, Path workspace) {
    List<Diff.File> files = Diff.parse(patch).files();
    for (Diff.File file : files) {
      update
          .withArrayProperty("content")
          .addObject()
          .put("type", "diff")
          .put("path", workspace.resolve(file.path()).toString())
          .put("oldText", side(file, Diff.Kind.ADDED))
          .put("newText", side(file, Diff.Kind.REMOVED));
    }
    return files.isEmpty() ? withText(update, otherwise) : update;
  }

  private static String side(Diff.File file, Diff.Kind without) {
    return file.lines().stream()
        .filter(line -> line.kind() != without && line.kind() != Diff.Kind.HUNK)
        .map(line -> line.text() + "\n")
        .collect(joining());
  }

  private static ObjectNode step(String id, Row row, String status) {
    return call("tool_call", id, status).put("title", title(row)).put("kind", "other");
  }

  private static String title(Row row) {
    return Printable.line(row.label() + ": " + Conversation.clip(row.text().strip(), 300));
  }

  private static ObjectNode call(String kind, String id, String status) {
    return update(kind).put("toolCallId", id).put("status", status);
  }

  private static ObjectNode withText(ObjectNode update, String text) {
    if (!text.isBlank()) {
      update
          .putArray("content")
          .addObject()
          .put("type", "content")
          .set("content", text(fenced(Printable.text(Conversation.clip(text, LONGEST_OUTPUT)))));
    }
    return update;
  }

  private static ObjectNode text(String text) {
    return Jsons.object().put("type", "text").put("text", text);
  }

  /** In a fence that the text cannot close. */
  static String fenced(String text) {
    String fence =
        "`"
            .repeat(
                1
                    + Pattern.compile("`{3,}")
                        .matcher(text)
                        .results()
                        .mapToInt(run -> run.end() - run.start())
                        .max()
                        .orElse(2));
    return fence + "\n" + text.stripTrailing() + "\n" + fence;
  }

  private static String literal(String line) {
    return Printable.line(line).replaceAll("[\\\\`*_\\[\\]<>&]", "\\\\$0");
  }
}
