package dev.assay.ledger;

/** What the person can waive. */
public enum Waivable {
  CHANGED_TESTS,
  FLAGGED_SOURCE,
  KNOWN_FAILURES
}
