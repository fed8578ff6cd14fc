package dev.assay.agent;

import dev.assay.exec.Cancellation;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.RequestFailed;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.model.ModelException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Sends a request again after a failure that may pass, with growing waits. Each is on record. */
final class Retries {
  private static final Duration FIRST_WAIT = Duration.ofMillis(250);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
  private static final int MOST_KEYS = 50;

  /** One try. */
  interface Attempt {
    ModelReplied run() throws ModelException;
  }

  private Retries() {}

  /** With {@code hasFallback} it gives up sooner, since another model stands ready. */
  static ModelReplied persist(
      Attempt attempt, boolean hasFallback, Ledger ledger, Cancellation cancellation)
      throws ModelException {
    int failures = 0;
    for (int tries = 0; ; tries++) {
      try {
        return attempt.run();
      } catch (ModelException e) {
        long wait = 0;
        if (e.kind() != ModelException.Kind.OTHER_KEY || tries > MOST_KEYS) {
          Duration asked = e.retryAfter().orElse(Duration.ZERO);
          if (failures >= retriesFor(e.kind()) / (hasFallback ? 3 : 1)
              || asked.compareTo(hasFallback ? Duration.ofSeconds(10) : LONGEST_WAIT) > 0) {
            throw e;
          }
          long backoff = FIRST_WAIT.toMillis() << failures++;
          wait =
              Math.max(
                  asked.toMillis(), backoff + ThreadLocalRandom.current().nextLong(backoff / 4));
        }
        ledger.append(Provenance.HARNESS, new RequestFailed(String.valueOf(e.getMessage()), wait));
        cancellation.sleep(Duration.ofMillis(wait));
      }
    }
  }

  private static int retriesFor(ModelException.Kind kind) {
    return switch (kind) {
      // Eight waits come to just over the minute that most limits are counted in.
      case RATE_LIMITED -> 8;
      case PASSING -> 6;
      case UNREACHABLE -> 2;
      case STALLED -> 1;
      case KEY_REFUSED, OUT_OF_CREDIT, OTHER_KEY, TOO_LARGE, STALE_REASONING, OVER_BUDGET, FINAL ->
          0;
    };
  }
}
