package dev.assay.ui;

import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.CheckFinished;
import dev.assay.ledger.Event.CoverageMeasured;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.Records;
import dev.assay.projection.Narration;
import dev.assay.projection.Row;
import dev.assay.verify.Printable;
import dev.assay.workspace.Diff;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Rows as words. Each starts with its label, has no decoration, and means the same with no colour.
 */
public final class Spoken {
  /** The first line in screen-reader mode. */
  public static final String CONFIRMATION = "Screen-reader mode is on.";

  private Spoken() {}

  /** Lines after the first are indented, so that outside text cannot pass for an item. */
  static String of(Row row) {
    String text =
        switch (row.form()) {
          case PROSE ->
              row.label().equals("plan")
                  ? row.text()
                      .replace("  [", "; [")
                      .replace("[x]", "done:")
                      .replace("[>]", "in progress:")
                      .replace("[ ]", "to do:")
                  : row.text().replace(" → ", ", ").replace(" · ", ", ").replace("…", "...");
          case MARKDOWN -> Markdown.spoken(row.text());
          case DIFF ->
              Arrays.stream(row.text().split("\n", -1))
                  .map(Spoken::diffLine)
                  .collect(joining("\n"));
        };
    String label =
        switch (row.label().strip()) {
          case "[x]" -> "done";
          case "[>]" -> "in progress";
          case "[ ]" -> "to do";
          case "" -> row.form() == Row.Form.DIFF ? "diff" : text.isEmpty() ? "blank" : "output";
          default -> row.label().strip();
        };
    return Printable.line(label) + ": " + Printable.text(text).replace("\n", "\n  ");
  }

  static String of(List<Row> rows) {
    return rows.stream().map(Spoken::of).collect(joining("\n"));
  }

  private static String diffLine(String line) {
    return switch (line.charAt(0)) {
          case Diffs.ADDED -> "added: ";
          case Diffs.UNRUN -> "added, and no test ran it: ";
          case Diffs.REMOVED -> "removed: ";
          case Diffs.KEPT -> "kept: ";
          case Diffs.PLACE -> line.startsWith("line", 1) ? "at " : "and ";
          default -> "";
        }
        + line.substring(1);
  }

  /**
   * What is worth saying of a record as it happens: one line for an action, and none for its start.
   */
  static List<Row> news(Entry entry, Transcript transcript) {
    if (transcript.isOwnCommand() && !Narration.isOutcomeOfACommand(entry.event())) {
      return List.of();
    }
    Records records = transcript.records().orElseThrow();
    Row row = new Item(Narration.of(entry), records).whole();
    return switch (entry.event()) {
      case RunStarted _ -> List.of(new Row("working", "on: " + row.text()));
      case RunEnded _ when transcript.isOwnCommand() -> List.of(row);
      case ToolFinished done when done.diff() != null ->
          List.of(
              new Row(
                  "tool",
                  row.text()
                      + Diff.parse(done.diff()).files().stream()
                          .map(file -> ", " + Diffs.counts(file))
                          .collect(joining())));
      case ToolFinished done when done.call().equals("command") ->
          Stream.concat(Stream.of(row), new Item(row, records).body().stream()).toList();
      case GateFinished gate ->
          gate.purpose() == Purpose.FINAL || gate.purpose() == Purpose.TESTS_FIRST
              ? List.of(row)
              : List.of();
      case CheckFinished check ->
          check.findings().stream().anyMatch(Finding::blocks) ? List.of(row) : List.of();
      case FeedbackSent _ ->
          List.of(new Row("sent back", row.text().lines().findFirst().orElse("")));
      case ToolCalled _,
          GateStarted _,
          BaseSealed _,
          CoverageMeasured _,
          PersonAsked _,
          VerdictReached _,
          RunEnded _ ->
          List.of();
      default -> Narration.isRoutine(entry.event()) ? List.of() : List.of(row);
    };
  }
}
