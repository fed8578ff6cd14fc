package dev.assay.routing;

import dev.assay.config.Setting;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.ModelSwitched;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunResumed;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.ledger.Origin;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.Stop;
import dev.assay.ledger.Usage;
import dev.assay.projection.Pace;
import dev.assay.projection.RunView;
import dev.assay.projection.Tally;
import dev.assay.verify.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one run went for its model: a line of the reward log.
 *
 * @param endpoint where a {@code local:} model was
 * @param sitting absent for a task of the person's own
 * @param firstTokenMs for each reply
 * @param tokensPerSecond for each reply whose tokens were counted
 */
public record Showing(
    int v,
    String run,
    String model,
    @Nullable String endpoint,
    TaskKind kind,
    @Nullable Sitting sitting,
    Verdict verdict,
    int attempts,
    long millis,
    @Nullable Long nanodollars,
    int calls,
    int validCalls,
    List<Long> firstTokenMs,
    List<Long> tokensPerSecond) {
  private static final int FORMAT = 1;
  private static final int MOST_REPLIES_KEPT = 40;
  private static final double USUAL_MILLIS = 120_000;
  private static final double USUAL_NANODOLLARS = 250_000_000;

  /**
   * The golden case that a run was on.
   *
   * @param sampling as it went on the wire
   * @param solved whether the case's own hidden check passed
   */
  public record Sitting(String name, int repeat, String sampling, boolean solved) {}

  /**
   * Whether a person's own run says anything of its model. A question that changes nothing does
   * not.
   */
  public static boolean isTelling(Records run) {
    return run.start().kind() == RunKind.TASK
        && run.last(WorkerStarted.class).isEmpty()
        && run.start().mode().equals(Setting.MODE.fallback())
        && run.last(ModelSwitched.class).isEmpty()
        && run.last(RunResumed.class).isEmpty()
        && run.last(RunEnded.class)
            .filter(end -> end.stop() != Stop.CANCELLED && end.stop() != Stop.ERROR)
            .isPresent()
        && run.last(VerdictReached.class)
            .filter(verdict -> verdict.verdict() != Verdict.UNCHANGED)
            .isPresent();
  }

  public static Showing of(
      Records run, Optional<String> endpoint, TaskKind kind, @Nullable Sitting sitting) {
    RunView view = new RunView();
    List<Long> firstTokens = new ArrayList<>();
    List<Long> speeds = new ArrayList<>();
    int calls = 0;
    int malformed = 0;
    for (Entry entry : (Iterable<Entry>) run.all()::iterator) {
      view.accept(entry);
      if (entry.event() instanceof ToolFinished done && Pace.wasMalformed(done)) {
        malformed++;
      } else if (entry.event() instanceof ModelReplied reply) {
        calls += reply.calls().size();
        Origin origin = reply.origin();
        Usage usage = reply.usage();
        if (origin != null && firstTokens.size() < MOST_REPLIES_KEPT) {
          firstTokens.add(origin.firstTokenMs());
          // Over the whole reply, since a model may think unseen before its first token.
          Optional.ofNullable(usage)
              .ifPresent(
                  counted -> speeds.add(1000 * counted.output() / Math.max(1, origin.millis())));
        }
      }
    }
    Tally spent = view.spending().tally();
    RunStarted start = run.start();
    return new Showing(
        FORMAT,
        start.run(),
        start.model(),
        endpoint.filter(_ -> start.model().startsWith("local:")).orElse(null),
        kind,
        sitting,
        view.latest(VerdictReached.class).map(VerdictReached::verdict).orElse(Verdict.UNPROVEN),
        view.attempt(),
        view.elapsed(Instant.EPOCH).toMillis(),
        spent.unpriced() == 0 ? spent.nanodollars() : null,
        calls,
        calls - malformed,
        firstTokens,
        speeds);
  }

  /** A change can be verified and still not be the one that was asked for. */
  boolean succeeded() {
    return verdict == Verdict.VERIFIED && (sitting == null || sitting.solved());
  }

  /**
   * From 0 to 1. Success is most of it; attempts, time and cost share the rest, and an unknown cost
   * gets half of its part.
   */
  double reward() {
    if (!succeeded()) {
      // On a person's project, unproven is often no fault of the model's.
      return verdict == Verdict.UNPROVEN && sitting == null ? 0.4 : 0;
    }
    double thrift =
        nanodollars == null ? 0.5 : 1 / (1 + nanodollars.doubleValue() / USUAL_NANODOLLARS);
    return 0.7
        + 0.1 / Math.max(1, attempts)
        + 0.1 / (1 + (double) millis / USUAL_MILLIS)
        + 0.1 * thrift;
  }
}
