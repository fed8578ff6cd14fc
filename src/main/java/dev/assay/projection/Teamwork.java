package dev.assay.projection;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.BranchMoved;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.TaskLeft;
import dev.assay.ledger.Event.TeamPlanned;
import dev.assay.ledger.Event.VariantsCompared;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** The words for the records of a run that has workers. */
public final class Teamwork {
  private Teamwork() {}

  static Row of(Entry entry) {
    int seq = entry.seq();
    return switch (entry.event()) {
      case TeamPlanned plan ->
          new Row(
              seq,
              "tasks",
              plan.tasks().isEmpty()
                  ? "none is left"
                  : plan.tasks().stream()
                      .map(task ->
                          task.name()
                              + (task.needs().isEmpty()
                                  ? ""
                                  : ", after " + String.join(", ", task.needs()))
                              + ": "
                              + firstLine(task.text()))
                      .collect(joining("\n")),
              Tone.PLAIN);
      case WorkerStarted worker ->
          new Row(
              seq, "worker", worker.name() + " starts: " + firstLine(worker.task()), Tone.MUTED);
      case WorkerEnded worker ->
          new Row(
              seq,
              "worker",
              worker.name()
                  + ", after "
                  + Narration.time(worker.millis())
                  + ": "
                  + standing(worker)
                  + (worker.verdict() == Verdict.UNCHANGED
                      ? worker.reply().strip().lines().map(line -> "\n> " + line).collect(joining())
                      : ""),
              worker.stop() == Stop.COMPLETED
                      && (worker.verdict() == Verdict.VERIFIED
                          || worker.verdict() == Verdict.UNCHANGED)
                  ? Tone.PLAIN
                  : Tone.WARNING);
      case BranchMoved moved ->
          new Row(
              seq,
              moved.task().isEmpty() ? "branch" : "landed",
              (moved.task().isEmpty()
                      ? moved.branch() + " starts"
                      : moved.task() + ", on " + moved.branch())
                  + " at "
                  + moved.commit().substring(0, 10),
              Tone.PLAIN);
      case TaskLeft left ->
          new Row(
              seq,
              left.isDone() ? "no change" : "not landed",
              left.task() + ": " + left.why(),
              left.isDone() ? Tone.PLAIN : Tone.WARNING);
      case VariantsCompared compared ->
          new Row(
              seq,
              "compared",
              "by evidence, best first:\n" + String.join("\n", compared.ranking()),
              Tone.PLAIN);
      default -> throw new IllegalArgumentException(entry.kind());
    };
  }

  private static String firstLine(String text) {
    return String.format(Locale.ROOT, "%.160s", text.strip().lines().findFirst().orElse(""));
  }

  /** The state, cost and gates of a worker that has ended. */
  public static String standing(WorkerEnded worker) {
    return line(
        (worker.stop() == Stop.COMPLETED
                ? ""
                : Narration.of(new RunEnded(worker.stop(), worker.message())) + "; ")
            + (worker.stop() == Stop.COMPLETED && worker.verdict() == Verdict.UNCHANGED
                ? "done, with no change"
                : Words.of(worker.verdict())),
        Tally.of(worker),
        worker.gates());
  }

  /** The same of one that is at work. */
  public static String standing(RunView worker) {
    return line(worker.activity(), worker.spending().tally(), gates(worker));
  }

  private static String line(String state, Tally spent, String gates) {
    return state
        + (spent.replies() == 0 ? "" : " · cost " + spent.costSaid())
        + (gates.isEmpty() ? "" : " · " + gates);
  }

  /** How its gates came out on its latest tree. */
  public static String gates(RunView worker) {
    return worker.standings().stream()
        .flatMap(gate ->
            gate.onFinal().stream()
                .map(row -> gate.gate().name() + " " + row.text().replaceFirst("(?s) \\(.*", "")))
        .collect(joining(", "));
  }

  /** The names of the tasks that have landed, or needed no change. */
  public static Set<String> done(Records run) {
    return Stream.concat(
            run.every(BranchMoved.class).stream().map(BranchMoved::task),
            run.every(TaskLeft.class).stream().filter(TaskLeft::isDone).map(TaskLeft::task))
        .collect(toSet());
  }
}
