package dev.assay.ledger;

/** How far a step has come. */
public enum PlanState {
  PENDING,
  IN_PROGRESS,
  COMPLETED
}
