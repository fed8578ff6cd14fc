package dev.assay.ledger;

/** What a run is for. */
public enum RunKind {
  TASK,
  GOAL,
  GATES,
  /** Something that the person does themselves, which no gate judges. */
  COMMAND;

  public boolean isTheModels() {
    return this == TASK || this == GOAL;
  }
}
