package dev.assay.verify;

/** How one run of a gate's command ended. */
public enum GateStatus {
  PASSED,
  FAILED,
  TIMED_OUT,
  /** The command could not start, was cancelled, or left no report that could be read. */
  NOT_RUN;

  /** Whether the run said anything about the tree. */
  public boolean measured() {
    return this == PASSED || this == FAILED;
  }
}
