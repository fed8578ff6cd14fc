package dev.assay.session;

import dev.assay.gate.GateEngine;
import dev.assay.projection.RunView;
import dev.assay.verify.Verification;
import dev.assay.verify.Verifier;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** A bundle that is verified on a thread of its own. None of it is shown until it has passed. */
public final class CheckedRun implements Feed {
  private static final int STEPS = 100;

  private final CompletableFuture<Verification> result = new CompletableFuture<>();
  private final CompletableFuture<Optional<PastRun>> run;
  private volatile int done;
  private volatile Runnable wake = () -> {};

  public CheckedRun(Path folder, Predicate<Verification> isAccepted) {
    run =
        result.thenApplyAsync(found ->
            found instanceof Verification.Intact intact && isAccepted.test(found)
                ? Optional.of(PastRun.of(folder, intact))
                : Optional.empty());
    var _ = run.whenComplete((_, _) -> wake.run());
    var _ =
        result.completeAsync(
            () -> Verifier.verify(folder, this::advance),
            work -> Thread.ofPlatform().name("check").daemon().start(work));
  }

  private void advance(double share) {
    if ((int) (share * STEPS) > done) {
      done = (int) (share * STEPS);
      wake.run();
    }
  }

  /** Returns whether the check has ended by then. */
  public boolean endsWithin(Duration time) {
    return run.thenApply(_ -> true)
        .exceptionally(_ -> true)
        .completeOnTimeout(false, time.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  /** Waits for it. */
  public Verification result() {
    return GateEngine.await(result);
  }

  /** Waits for the check. Nothing if the bundle was not accepted. */
  public Optional<PastRun> run() {
    return GateEngine.await(run);
  }

  @Override
  public Optional<RunView.Count> checking() {
    return run.isDone() ? Optional.empty() : Optional.of(new RunView.Count(done, STEPS));
  }

  @Override
  public Kind kind() {
    return Kind.PAST;
  }

  @Override
  public Update take() {
    return run().map(PastRun::take).orElseGet(Update.Closed::new);
  }

  @Override
  public Optional<Update> poll() {
    return run.isDone()
        ? run().map(PastRun::poll).orElse(Optional.of(new Update.Closed()))
        : Optional.empty();
  }

  @Override
  public void onUpdate(Runnable action) {
    wake = action;
  }
}
