package dev.assay.verify;

/** What one check of the ratchet found. */
public enum CheckOutcome {
  FAILED(Reason.Code.CHECK_FAILED),
  /** Awaits the person. */
  OPEN(Reason.Code.CHECK_OPEN),
  WAIVED(Reason.Code.WAIVED),
  ADVISORY(Reason.Code.ADVISORY),
  NOT_MEASURED(Reason.Code.NOT_MEASURED),
  PASSED(Reason.Code.PASSED);

  private final Reason.Code code;

  CheckOutcome(Reason.Code code) {
    this.code = code;
  }

  public Reason.Code code() {
    return code;
  }
}
