package dev.assay.session;

import dev.assay.bundle.Bundle;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import java.util.Optional;

/**
 * How a run came out.
 *
 * @param bundle nothing if it could not be written; {@code end} then says why
 */
public record Conclusion(
    String run, RunEnded end, VerdictReached verdict, Optional<Bundle> bundle) {}
