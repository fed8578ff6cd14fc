package dev.assay.projection;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.CheckpointSaved;
import dev.assay.ledger.Event.FilesRestored;
import dev.assay.ledger.Event.GoalChecked;
import dev.assay.ledger.Event.GoalSet;
import dev.assay.ledger.Event.HistoryCompacted;
import dev.assay.ledger.Event.ModelChosen;
import dev.assay.ledger.Event.ModelSwitched;
import dev.assay.ledger.Event.PersonWarned;
import dev.assay.ledger.Event.ReasoningDropped;
import dev.assay.ledger.Event.ResultDropped;
import dev.assay.ledger.Event.RoundEnded;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunResumed;
import dev.assay.ledger.Event.SandboxTested;
import dev.assay.ledger.Event.WorkTraced;
import dev.assay.ledger.Round;
import dev.assay.verify.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The words for the records that keep a run safe and going: models, sandbox, compaction, goals,
 * undo.
 */
public final class Upkeep {
  private Upkeep() {}

  static Row of(Entry entry) {
    Row row =
        switch (entry.event()) {
          case RunResumed resumed ->
              resumed.lost().isEmpty()
                  ? new Row("resumed", "the run was cut off, and goes on from its ledger")
                  : new Row(
                          "resumed",
                          "the run was cut off while writing a record, which is lost: "
                              + Conversation.clip(resumed.lost(), 300))
                      .in(Tone.WARNING);
          case ModelChosen chosen ->
              new Row(
                  "using",
                  Stream.of(chosen.model(), chosen.why(), chosen.sampling())
                      .filter(part -> !part.isEmpty())
                      .collect(joining("; ")));
          case ModelSwitched switched ->
              new Row(
                      "fallback",
                      switched.to()
                          + " takes over from "
                          + switched.from()
                          + ": "
                          + switched.reason())
                  .in(Tone.WARNING);
          case ReasoningDropped dropped ->
              new Row("request", "earlier reasoning is left out: " + dropped.reason())
                  .in(Tone.WARNING);
          case PersonWarned warned -> new Row("warning", warned.text()).in(Tone.WARNING);
          case SandboxTested sandbox -> sandbox(sandbox);
          case HistoryCompacted compacted ->
              new Row(
                      "compacted",
                      Words.count(compacted.removed(), "message")
                          + " gave way to a summary by "
                          + requireNonNullElse(compacted.author(), "the harness"))
                  .in(Tone.MUTED);
          case ResultDropped dropped ->
              new Row("request", "a result was too large to send: " + dropped.reason())
                  .in(Tone.WARNING);
          case GoalSet goal -> new Row("goal", goal.objective());
          case GoalChecked check ->
              check.answer().isEmpty()
                  ? new Row("2nd look", "not had: the model gave no answer").in(Tone.WARNING)
                  : new Row("2nd look", check.answer()).in(Tone.NARRATIVE);
          case RoundEnded round ->
              new Row("round", round.round() + " ended: " + outcome(round.outcome()));
          case CheckpointSaved saved ->
              new Row(
                  "saved",
                  "checkpoint "
                      + saved.name()
                      + (saved.note().isEmpty() ? "" : ": " + saved.note()));
          case WorkTraced work ->
              new Row(
                      "undo",
                      work.others().isEmpty()
                          ? "the run's own changes are on record"
                          : "will leave what changed between the model's calls: "
                              + Words.some(work.others()))
                  .in(Tone.MUTED);
          case FilesRestored restored -> restored(restored);
          default -> throw new IllegalArgumentException(entry.kind());
        };
    return new Row(entry.seq(), row.label(), row.text(), row.tone());
  }

  private static Row sandbox(SandboxTested sandbox) {
    return sandbox.problem().isEmpty()
        ? new Row(
            "sandbox",
            sandbox.inForce()
                + (sandbox.mechanism().isEmpty() ? "" : ", by " + sandbox.mechanism()))
        : new Row(
                "sandbox",
                "none is in force: " + sandbox.problem() + ". Commands can reach all that you can")
            .in(Tone.WARNING);
  }

  private static Row restored(FilesRestored restored) {
    return new Row(
            restored.redo() ? "redone" : "undone",
            (restored.files().isEmpty() ? "no file" : Words.some(restored.files()))
                + leftAlone(restored.conflicts(), restored.others()))
        .in(restored.conflicts().isEmpty() ? Tone.PLAIN : Tone.WARNING);
  }

  /** Lines that name the files which an undo leaves, each after a line feed. */
  public static String leftAlone(List<String> conflicts, List<String> others) {
    return (conflicts.isEmpty()
            ? ""
            : "\nLeft alone, as your own edits overlap: " + String.join(", ", conflicts))
        + (others.isEmpty()
            ? ""
            : "\nLeft alone, as they changed between the model's calls: "
                + Words.some(others)
                + ". /undo all, in place of /undo, takes those back too");
  }

  private static String outcome(Round round) {
    return switch (round) {
      case CLAIMED -> "the model says that the goal is met";
      case ADVANCED -> "more is to do";
      case IDLE -> "nothing new was done";
      case FAILED -> "the change was refused";
      case ERRED -> "it broke off";
      case BLOCKED -> "the model is blocked";
    };
  }

  /** A goal's state in a word or two, by how its run and its last round ended. */
  public static String goalState(Optional<RunEnded> end, Optional<RoundEnded> round) {
    return end.map(ended ->
            switch (ended.stop()) {
              case COMPLETED -> "completed";
              case CANCELLED -> "paused";
              case NEEDS_PERSON -> "blocked";
              case UNFINISHED, BUDGET, STALLED, ERROR -> "stopped";
            })
        .orElseGet(() -> "active, round " + (round.map(RoundEnded::round).orElse(0) + 1));
  }
}
