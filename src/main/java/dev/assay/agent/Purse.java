package dev.assay.agent;

import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Ledger;
import dev.assay.projection.Spending;
import dev.assay.projection.Tally;
import java.util.HashMap;
import java.util.Map;

/**
 * What a run and its workers have used between them, since they share its limits. Safe for any
 * thread.
 */
public final class Purse {
  /** Replies of the model, with their tokens and cost. */
  public record Used(long steps, long tokens, long nanodollars) {
    Used plus(Used other) {
      return new Used(steps + other.steps, tokens + other.tokens, nanodollars + other.nanodollars);
    }

    Used atLeast(Used other) {
      return new Used(
          Math.max(steps, other.steps),
          Math.max(tokens, other.tokens),
          Math.max(nanodollars, other.nanodollars));
    }
  }

  private final Map<String, Used> byRun = new HashMap<>();

  /** Notes what one run has used so far, and returns the sum over all. */
  synchronized Used note(String run, Used used) {
    byRun.merge(run, used, Used::atLeast);
    return byRun.values().stream().reduce(Used::plus).orElseThrow();
  }

  /**
   * Keeps count of a run's replies as they come, and of the workers that an earlier process ran for
   * it.
   */
  public void watch(Ledger ledger) {
    Spending own = new Spending();
    ledger.listen(entry -> {
      own.accept(entry);
      if (entry.event() instanceof ModelReplied) {
        note(ledger.name(), new Used(own.steps(), own.own().tokens(), own.own().nanodollars()));
      } else if (entry.event() instanceof WorkerEnded worker) {
        note(
            worker.run(),
            new Used(worker.steps(), Tally.of(worker).tokens(), Tally.of(worker).nanodollars()));
      }
    });
  }
}
