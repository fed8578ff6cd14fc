package dev.assay.ledger;

/** What a run is for. */
public enum RunKind {
  TASK,
  GOAL,
  GATES,
  /** Tasks that workers do side by side, and land on a branch. */
  TEAM_TASKS,
  /** The same, for tasks that are first planned from a goal. */
  TEAM_GOAL,
  /** Something that the person does themselves, which no gate judges. */
  COMMAND;

  public boolean isTheModels() {
    return this == TASK || this == GOAL;
  }

  public boolean isATeams() {
    return this == TEAM_TASKS || this == TEAM_GOAL;
  }
}
