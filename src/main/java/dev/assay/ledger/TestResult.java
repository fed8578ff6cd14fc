package dev.assay.ledger;

/**
 * One test in a runner's own report.
 *
 * @param id names the test the same way in any checkout
 * @param message why it failed; empty otherwise
 */
public record TestResult(String id, Outcome outcome, String message) {
  /** How a test ended. */
  public enum Outcome {
    PASSED,
    FAILED,
    SKIPPED
  }
}
