package dev.assay.verify;

/** Ends the evaluation of a claim with the reason why it is not verified. */
final class ClaimRefusal extends RuntimeException {
  private final ClaimOutcome outcome;

  ClaimRefusal(ClaimOutcome outcome, String detail) {
    super(detail);
    this.outcome = outcome;
  }

  ClaimOutcome outcome() {
    return outcome;
  }
}
