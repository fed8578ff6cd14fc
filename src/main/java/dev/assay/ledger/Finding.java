package dev.assay.ledger;

import dev.assay.verify.CheckOutcome;

/**
 * One thing that a check of the ratchet has to say.
 *
 * @param command reproduces it; empty where no command does
 * @param fixable whether the model could settle it, so that it is worth another attempt
 */
public record Finding(CheckOutcome outcome, String text, String command, boolean fixable) {
  public static Finding passed(String text) {
    return new Finding(CheckOutcome.PASSED, text, "", false);
  }

  public static Finding notMeasured(String text) {
    return new Finding(CheckOutcome.NOT_MEASURED, text, "", false);
  }

  public static Finding advisory(String text) {
    return new Finding(CheckOutcome.ADVISORY, text, "", false);
  }

  public static Finding waived(String text) {
    return new Finding(CheckOutcome.WAIVED, text, "", false);
  }

  public static Finding failed(String text, String command) {
    return new Finding(CheckOutcome.FAILED, text, command, true);
  }

  /** Goes back to the model first, and awaits the person if it stays. */
  public static Finding open(String text, String command) {
    return new Finding(CheckOutcome.OPEN, text, command, true);
  }

  /** Only the person can settle it. */
  public static Finding forPerson(String text, String command) {
    return new Finding(CheckOutcome.OPEN, text, command, false);
  }
}
