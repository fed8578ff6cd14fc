package dev.assay.team;

import dev.assay.gate.GateEngine;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.projection.Narration;
import dev.assay.verify.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Runs workers for one run. Each is an ordinary session, whose start and end are in the parent's
 * ledger.
 */
public interface Crew {
  /**
   * What came of a worker.
   *
   * @param records nothing if it died without a bundle
   */
  record Report(WorkerEnded ended, Optional<Records> records) {
    boolean isCompleted() {
      return ended.stop() == Stop.COMPLETED;
    }

    boolean isVerified() {
      return isCompleted() && ended.verdict() == Verdict.VERIFIED;
    }

    /** How it ended, with each reason that keeps it from verified. */
    String outcome() {
      return (isCompleted() ? "" : Narration.of(new RunEnded(ended.stop(), ended.message())) + "; ")
          + records
              .flatMap(run -> run.last(VerdictReached.class))
              .map(Narration::withReasons)
              .orElse("it left no bundle");
    }
  }

  /**
   * Returns when the worker has ended; a failure of its own is in the report. Any number of threads
   * may call it. In a resumed run, a worker that had ended is not run again, and one that was cut
   * off goes on.
   */
  Report run(Assignment assignment);

  /**
   * Does the jobs side by side, at most {@code most} at a time, and waits for them all, also when
   * one throws.
   */
  static <T> List<T> together(List<Callable<T>> jobs, int most) {
    List<Future<T>> begun;
    try (ExecutorService threads = threads(most)) {
      begun = jobs.stream().map(threads::submit).toList();
    }
    return begun.stream().map(GateEngine::await).toList();
  }

  /** They take their jobs in the order given. */
  static ExecutorService threads(int most) {
    return Executors.newFixedThreadPool(most, Thread.ofPlatform().name("crew").factory());
  }
}
