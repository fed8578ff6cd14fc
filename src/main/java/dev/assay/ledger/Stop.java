package dev.assay.ledger;

/** Why a run ended. This is apart from the verdict, which is about the change. */
public enum Stop {
  COMPLETED,
  UNFINISHED,
  NEEDS_PERSON,
  BUDGET,
  STALLED,
  CANCELLED,
  ERROR
}
