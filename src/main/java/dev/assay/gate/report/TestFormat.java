package dev.assay.gate.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.ledger.TestResult;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;

/** The formats in which runners report their tests. */
public enum TestFormat {
  JUNIT,
  TRX,
  TAP,
  GO,
  LIBTEST,
  RESULT_LINES;

  public List<TestResult> read(InputStream in) throws IOException {
    return switch (this) {
      case JUNIT -> JunitXml.read(in);
      case TRX -> Trx.read(in);
      case GO -> GoEvents.read(lines(in));
      case LIBTEST -> Libtest.read(lines(in));
      case TAP -> Tap.read(lines(in));
      case RESULT_LINES -> ResultLines.read(lines(in));
    };
  }

  /** The text after any byte-order mark. */
  static BufferedReader lines(InputStream in) throws IOException {
    BufferedReader reader = new BufferedReader(new InputStreamReader(in, UTF_8));
    reader.mark(1);
    if (reader.read() != '\uFEFF') {
      reader.reset();
    }
    return reader;
  }
}
