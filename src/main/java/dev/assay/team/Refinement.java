package dev.assay.team;

import static java.util.stream.Collectors.joining;

import dev.assay.gate.GateEngine;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.PersonSteered;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WorkTraced;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.ledger.Topic;
import dev.assay.projection.Standing;
import dev.assay.projection.Timeline;
import dev.assay.session.Job;
import dev.assay.session.TaskRun;
import dev.assay.verify.Words;
import dev.assay.workspace.Reversal;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Does a request again from the files that it began with, and lets the person keep the better
 * result. Owned by the agent thread.
 */
public record Refinement(
    Crew crew, TaskRun.Parts parts, GateEngine gates, Snapshots snapshots, Path root) {
  private static final String REPLAY = "the replay";

  public RunEnded run(Job.Refine job) throws IOException {
    Records original = job.runs().getLast();
    BaseSealed seal = original.last(BaseSealed.class).orElseThrow();
    String given =
        original.every(ContextGiven.class).stream()
            .filter(context -> context.topic() == Topic.COMMAND)
            .map(ContextGiven::text)
            .collect(joining("\n\n"));
    String since =
        Standing.listed(
            "The person added",
            original.every(PersonSteered.class).stream().map(PersonSteered::text).toList());
    Crew.Report replay =
        crew.run(
            new Assignment(
                    REPLAY,
                    new Job.Errand(
                        original.start().task(),
                        Optional.of(original.start().mode()),
                        String.join("\n\n", given, since, job.instructions()).strip()))
                .in(seal.tree(), seal.start())
                .under(job.settings())
                .after(job.runs().subList(0, job.runs().size() - 1)));
    parts.cancellation().check();
    boolean isBetter =
        Merit.best(
                List.of(
                    Merit.of("the original", Optional.of(original)),
                    Merit.of(REPLAY, replay.records())),
                parts.ledger())
            .name()
            .equals(REPLAY);
    if (replay.records().isEmpty()) {
      return new RunEnded(Stop.ERROR, replay.ended().message());
    }
    // Taking back the way from the replay to the original leaves the replay, with the person's
    // later edits.
    Reversal swap =
        new Reversal(
            snapshots,
            root,
            List.of(
                new Timeline.Span(
                    replay.ended().tree(),
                    original.last(VerdictReached.class).orElseThrow().tree(),
                    List.of())));
    boolean swaps =
        !swap.files().isEmpty()
            && swap.conflicts().isEmpty()
            && agrees(swap, isBetter, job.name().isPresent());
    parts.cancellation().check();
    if (swaps) {
      swap.land();
      parts
          .ledger()
          .append(
              Provenance.HARNESS,
              new WorkTraced(swap.span().from(), swap.span().to(), swap.files(), List.of()));
    }
    if (swaps || job.name().isPresent()) {
      gates.checkpoint(job.name().orElse("refined"), swaps ? REPLAY : "the original");
    }
    return new RunEnded(
        Stop.COMPLETED,
        swaps
            ? "the files are now the replay's; /undo brings back the original's"
            : "the files stay as they are"
                + (swap.conflicts().isEmpty()
                    ? ""
                    : ", since later edits overlap the replay in " + Words.some(swap.conflicts()))
                + ". The replay's change is in this run's bundle");
  }

  /** With nobody to ask, naming the checkpoint beforehand is a yes to the better one. */
  private boolean agrees(Reversal swap, boolean isBetter, boolean isNamed) throws IOException {
    return !parts.questions().isAttended()
        ? isBetter && isNamed
        : parts
            .questions()
            .ask(
                new PersonAsked(
                    true,
                    "By evidence the replay is "
                        + (isBetter ? "better" : "no better")
                        + ". Keep it in place of the original?",
                    swap.patch()))
            .filter(PersonAnswered::agreed)
            .isPresent();
  }
}
