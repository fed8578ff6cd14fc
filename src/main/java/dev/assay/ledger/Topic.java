package dev.assay.ledger;

/** What the model can be told beside its task. */
public enum Topic {
  /** What a command stands for. It counts as part of the task. */
  COMMAND,
  RULES,
  MAP,
  MEMORY,
  RUNS,
  SKILLS,
  HOOK,
  WORKERS,
  PREFLIGHT,
  EXPERIENCE
}
