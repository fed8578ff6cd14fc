package dev.assay.ledger;

/** Where the content of a record came from. */
public enum Provenance {
  PERSON,
  MODEL,
  TOOL_OUTPUT,
  FILE,
  HARNESS
}
