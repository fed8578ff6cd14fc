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

  /** One try. */
  interface Attempt {
    ModelReplied run() throws ModelException;
  }

  private Retries() {}

  static ModelReplied persist(Attempt attempt, Ledger ledger, Cancellation cancellation)
      throws ModelException {
    for (int failures = 0; ; failures++) {
      try {
        return attempt.run();
      } catch (ModelException e) {
        if (failures >= retriesFor(e.kind()) || e.retryAfter().compareTo(LONGEST_WAIT) > 0) {
          throw e;
        }
        long backoff = FIRST_WAIT.toMillis() << failures;
        long wait =
            Math.max(
                e.retryAfter().toMillis(),
                backoff + ThreadLocalRandom.current().nextLong(backoff / 4));
        ledger.append(Provenance.HARNESS, new RequestFailed(String.valueOf(e.getMessage()), wait));
        cancellation.sleep(Duration.ofMillis(wait));
      }
    }
  }

  private static int retriesFor(ModelException.Kind kind) {
    return switch (kind) {
      case PASSING -> 6;
      case UNREACHABLE -> 2;
      case STALLED -> 1;
      case TOO_LARGE, FINAL -> 0;
    };
  }
}
