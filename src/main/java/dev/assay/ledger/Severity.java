package dev.assay.ledger;

/** How much a reviewer's objection matters, worst first. */
public enum Severity {
  CRITICAL,
  HIGH,
  MEDIUM,
  LOW
}
