package dev.assay.projection;

import dev.assay.verify.CheckOutcome;
import dev.assay.verify.GateStatus;
import dev.assay.verify.Reason;
import dev.assay.verify.Verdict;

/** What a piece of text means, for a front end to show. Only the harness's results are good. */
public enum Tone {
  PLAIN,
  MUTED,
  /** The model's own words. */
  NARRATIVE,
  GOOD,
  WARNING,
  BAD;

  public static Tone of(Verdict verdict) {
    return switch (verdict) {
      case VERIFIED -> GOOD;
      case REFUSED -> BAD;
      case UNPROVEN -> WARNING;
      case UNCHANGED -> PLAIN;
    };
  }

  public static Tone of(Reason.Code code) {
    return switch (code) {
      case NO_CHANGE, WAIVED, ADVISORY -> PLAIN;
      case NOT_MEASURED -> MUTED;
      case NEW_FAILURE, CHECK_FAILED, OLD_FAILURE, FLAKY, NO_TESTS, NOT_RUN, CHECK_OPEN, PASSED ->
          of(code.allows());
    };
  }

  public static Tone of(CheckOutcome outcome) {
    return of(outcome.code());
  }

  public static Tone of(GateStatus status) {
    return switch (status) {
      case PASSED -> GOOD;
      case FAILED -> BAD;
      case TIMED_OUT, NOT_RUN -> WARNING;
    };
  }
}
