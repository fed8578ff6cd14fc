package dev.assay.ui;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Records;
import dev.assay.projection.Conversation;
import dev.assay.projection.Detail;
import dev.assay.projection.Narration;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of a pane, with the ledger that its record numbers are of.
 *
 * @param isRemark whether it only cites those records, and so does not stand for the last of them
 */
record Item(Row row, @Nullable Records records, boolean isRemark) {
  private static final int OUTPUT_LINES = 4;
  private static final int DIFF_LINES = 24;

  Item(Row row, @Nullable Records records) {
    this(row, records, false);
  }

  Optional<Entry> entry() {
    return isRemark || records == null || row.records().isEmpty()
        ? Optional.empty()
        : Optional.of(records.get(row.records().getLast()));
  }

  Stream<Entry> entries() {
    return records == null ? Stream.empty() : row.records().stream().map(records::get);
  }

  /** The row with nothing cut from its text. */
  Row whole() {
    return switch (entry().map(Entry::event).orElse(null)) {
      case ModelReplied reply when row.label().equals("model") ->
          new Row(
              row.records(), row.label(), reply.text().strip(), Tone.NARRATIVE, Row.Form.MARKDOWN);
      case null, default ->
          row.text().endsWith("…")
              ? entry()
                  .map(Narration::whole)
                  .filter(full -> full.label().equals(row.label()))
                  .orElse(row)
              : row;
    };
  }

  /** What the action pane shows below it: an edit's diff, or the end of a command's output. */
  List<Row> body() {
    if (!(entry().map(Entry::event).orElse(null) instanceof ToolFinished done)) {
      return List.of();
    }
    if (done.diff() != null) {
      return Diff.parse(done.diff()).files().stream()
          .map(file -> Diffs.row(file, Set.of()).text().lines().toList())
          .map(lines ->
              new Row(
                      "",
                      lines.stream().limit(DIFF_LINES).collect(joining("\n"))
                          + (lines.size() > DIFF_LINES
                              ? "\n"
                                  + Diffs.PLACE
                                  + Words.count(lines.size() - DIFF_LINES, "more line")
                              : ""))
                  .as(Row.Form.DIFF))
          .toList();
    }
    String printed = done.tool().equals("bash") ? done.output().stripTrailing() : "";
    if (done.exitCode() == null && !done.ok()) {
      // The last line says why it ended, and is in the row already.
      printed = printed.substring(0, printed.lastIndexOf('\n') + 1).stripTrailing();
    }
    List<String> output = printed.lines().toList();
    int shown = done.call().equals("command") ? 50 * OUTPUT_LINES : OUTPUT_LINES;
    return output.isEmpty()
        ? List.of()
        : List.of(
            new Row(
                    "",
                    (output.size() > shown
                            ? "… " + Words.count(output.size() - shown, "line") + " before\n"
                            : "")
                        + output.stream()
                            .skip(Math.max(0, output.size() - shown))
                            .map(line -> Conversation.clip(line, 400))
                            .collect(joining("\n")))
                .in(Tone.MUTED));
  }

  /** What it was made from, with nothing added: a reply's Markdown, a command, a patch. */
  String original() {
    return switch (entry().map(Entry::event).orElse(null)) {
      case ToolFinished done -> requireNonNullElse(done.diff(), done.subject());
      case ToolCalled call -> call.subject();
      case ToolDenied denied -> denied.subject();
      case GateFinished gate when !row.label().equals("failed") -> gate.subject();
      case null, default -> whole().text();
    };
  }

  boolean mentions(String wanted, boolean inItsRecords) {
    return (row.label() + " " + row.text()).toLowerCase(Locale.ROOT).contains(wanted)
        || (inItsRecords
            && entries()
                .flatMap(entry -> Detail.of(entry).stream())
                .anyMatch(part -> part.text().toLowerCase(Locale.ROOT).contains(wanted)));
  }
}
