package dev.assay.ledger;

import dev.assay.verify.CheckOutcome;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a check of the ratchet has to say.
 *
 * @param command reproduces it; empty where no command does
 * @param fixable whether the model could settle it, so that it is worth another attempt
 * @param waivable the kind of waiver that lifts it, if any does
 */
public record Finding(
    CheckOutcome outcome,
    String text,
    String command,
    boolean fixable,
    @Nullable Waivable waivable) {
  public static Finding passed(String text) {
    return note(CheckOutcome.PASSED, text);
  }

  public static Finding notMeasured(String text) {
    return note(CheckOutcome.NOT_MEASURED, text);
  }

  public static Finding advisory(String text) {
    return note(CheckOutcome.ADVISORY, text);
  }

  public static Finding waived(String text) {
    return note(CheckOutcome.WAIVED, text);
  }

  private static Finding note(CheckOutcome outcome, String text) {
    return new Finding(outcome, text, "", false, null);
  }

  public static Finding failed(String text, String command) {
    return new Finding(CheckOutcome.FAILED, text, command, true, null);
  }

  /** Goes back to the model first, and awaits the person if it stays. */
  public static Finding open(String text, String command) {
    return new Finding(CheckOutcome.OPEN, text, command, true, null);
  }

  /** Only the person can settle it. */
  public static Finding forPerson(String text, String command) {
    return new Finding(CheckOutcome.OPEN, text, command, false, null);
  }

  public Finding waivableAs(Waivable kind) {
    return new Finding(outcome, text, command, fixable, kind);
  }

  /** Whether it keeps the change from being verified. */
  public boolean blocks() {
    return outcome.code().blocks();
  }
}
