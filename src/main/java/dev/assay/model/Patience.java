package dev.assay.model;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import okio.AsyncTimeout;

/**
 * How long one exchange may still be silent. OkHttp's own limits would wake a thread for every
 * token, and take a ping for an answer. Owned by the thread that makes the request.
 */
final class Patience extends AsyncTimeout implements AutoCloseable {
  private static final Duration SLACK = Duration.ofMillis(250);

  private final Runnable giveUp;
  private Duration granted = Duration.ZERO;
  private long since;
  private volatile boolean isSpent;

  Patience(Duration silence, Runnable giveUp) {
    this.giveUp = giveUp;
    renew(silence);
  }

  /** Allows at least so much silence from now. */
  void renew(Duration silence) {
    long now = System.nanoTime();
    if (!silence.equals(granted) || now - since > SLACK.toNanos()) {
      exit();
      granted = silence;
      since = now;
      timeout(silence.plus(SLACK).toMillis(), TimeUnit.MILLISECONDS);
      enter();
    }
  }

  boolean isSpent() {
    return isSpent;
  }

  @Override
  protected void timedOut() {
    isSpent = true;
    giveUp.run();
  }

  @Override
  public void close() {
    exit();
  }
}
