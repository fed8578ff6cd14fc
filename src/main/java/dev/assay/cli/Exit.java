package dev.assay.cli;

import dev.assay.ledger.Stop;
import dev.assay.session.Conclusion;
import dev.assay.verify.Verdict;

/** The exit codes. */
enum Exit {
  OK(0, "completed, and verified or unchanged; an intact bundle"),
  REFUSED(1, "refused; a damaged bundle or the wrong signer"),
  USAGE(2, "bad usage or settings"),
  UNPROVEN(3, "completed, and unproven"),
  STOPPED(4, "stopped before it was completed"),
  CANCELLED(130, "cancelled");

  private final int code;
  private final String meaning;

  Exit(int code, String meaning) {
    this.code = code;
    this.meaning = meaning;
  }

  static Exit of(Conclusion conclusion) {
    Stop stop = conclusion.end().stop();
    Verdict verdict = conclusion.verdict().verdict();
    if (stop == Stop.CANCELLED) {
      return CANCELLED;
    } else if (conclusion.isOwnCommand()) {
      return stop == Stop.COMPLETED ? OK : STOPPED;
    } else if (verdict == Verdict.REFUSED) {
      return REFUSED;
    }
    return stop != Stop.COMPLETED ? STOPPED : verdict == Verdict.UNPROVEN ? UNPROVEN : OK;
  }

  int code() {
    return code;
  }

  String meaning() {
    return meaning;
  }
}
