package dev.assay.session;

import dev.assay.bundle.Bundle;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.Stop;
import dev.assay.verify.Reason;
import java.util.Optional;

/**
 * How a run came out.
 *
 * @param bundle nothing if it could not be written; {@code end} then says why
 */
public record Conclusion(
    RunStarted start, RunEnded end, VerdictReached verdict, Optional<Bundle> bundle) {
  public String run() {
    return start.run();
  }

  /**
   * Whether it was something that the person did themselves, which has no verdict worth showing.
   */
  public boolean isOwnCommand() {
    return start.kind() == RunKind.COMMAND;
  }

  /** Whether the model stopped short, so that resuming has something to go on with. */
  public boolean leftWorkUndone() {
    return (start.kind().isTheModels() || start.kind().isATeams()) && end.stop() != Stop.COMPLETED;
  }

  /** Whether the tree equals the base, whatever gates that were asked for said of it. */
  public boolean isUnchanged() {
    return verdict.reasons().stream().anyMatch(reason -> reason.code() == Reason.Code.NO_CHANGE);
  }
}
