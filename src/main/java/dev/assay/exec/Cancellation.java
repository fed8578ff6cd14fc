package dev.assay.exec;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * A signal to stop that blocking work subscribes to. It is used in place of interrupts, which do
 * not end a process or a socket read. Safe for any thread.
 */
public final class Cancellation {
  /** Ends a subscription. */
  public interface Subscription extends AutoCloseable {
    @Override
    void close();
  }

  private final CountDownLatch signal = new CountDownLatch(1);
  private final List<Runnable> actions = new CopyOnWriteArrayList<>();

  public void cancel() {
    signal.countDown();
    actions.forEach(Runnable::run);
  }

  public boolean isCancelled() {
    return signal.getCount() == 0;
  }

  /** Throws if the signal has been given. */
  public void check() {
    if (isCancelled()) {
      throw new CancellationException();
    }
  }

  /** Runs {@code action} on cancelling, or now if that has happened. It may run more than once. */
  public Subscription onCancel(Runnable action) {
    actions.add(action);
    if (isCancelled()) {
      action.run();
    }
    return () -> actions.remove(action);
  }

  /** Waits, but throws as soon as the signal is given. */
  public void sleep(Duration time) {
    try {
      if (!signal.await(time.toMillis(), TimeUnit.MILLISECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new CancellationException();
  }
}
