package dev.assay.session;

import dev.assay.bundle.Bundle;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.verify.Reason;
import java.util.Optional;

/**
 * How a run came out.
 *
 * @param bundle nothing if it could not be written; {@code end} then says why
 */
public record Conclusion(
    String run, RunEnded end, VerdictReached verdict, Optional<Bundle> bundle) {
  /** Whether the tree equals the base, whatever gates that were asked for said of it. */
  public boolean isUnchanged() {
    return verdict.reasons().stream().anyMatch(reason -> reason.code() == Reason.Code.NO_CHANGE);
  }
}
