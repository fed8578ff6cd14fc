package dev.assay.exec;

import org.jspecify.annotations.Nullable;

/**
 * How a command ended.
 *
 * @param output standard output and error together, in the order written
 */
public record Outcome(Ending ending, int exitCode, String output, long millis) {
  /** What ended it. The exit code means something only after {@code EXITED}. */
  public enum Ending {
    EXITED,
    TIMED_OUT,
    CANCELLED
  }

  public boolean succeeded() {
    return ending == Ending.EXITED && exitCode == 0;
  }

  public @Nullable Integer exitCodeIfExited() {
    return ending == Ending.EXITED ? exitCode : null;
  }
}
