package dev.assay.gate.report;

import dev.assay.ledger.TestResult;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The formats in which runners report their tests. */
public enum TestFormat {
  JUNIT,
  TRX,
  TAP,
  GO,
  LIBTEST,
  RESULT_LINES;

  /** Past this, nothing is added to what a failure says. */
  static final int LONGEST_MESSAGE = 4000;

  private static final int MOST_TESTS = 500_000;

  public List<TestResult> read(InputStream in) throws IOException {
    return switch (this) {
      case JUNIT -> JunitXml.read(in);
      case TRX -> Trx.read(in);
      case GO -> GoEvents.read(new ReportLines(in));
      case LIBTEST -> Libtest.read(new ReportLines(in));
      case TAP -> Tap.read(new ReportLines(in));
      case RESULT_LINES -> ResultLines.read(new ReportLines(in));
    };
  }

  /** Called as tests are gathered, since a small entry takes much more room once it is read. */
  public static void requireRoomFor(int tests) throws ReportException {
    if (tests > MOST_TESTS) {
      throw new ReportException("it has over 500,000 tests");
    }
  }
}
