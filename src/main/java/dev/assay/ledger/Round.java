package dev.assay.ledger;

/** How a round ended. */
public enum Round {
  /** The model says that the goal is met, and nothing objects. */
  CLAIMED,
  ADVANCED,
  IDLE,
  FAILED,
  ERRED,
  BLOCKED
}
