package dev.assay.gate.report;

import java.io.IOException;

/** A report is cut short, malformed or too large, so that nothing in it counts. */
public final class ReportException extends IOException {
  public ReportException(String message) {
    super(message);
  }

  ReportException(String message, Throwable cause) {
    super(message, cause);
  }
}
