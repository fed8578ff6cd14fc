package dev.assay.gate.report;

import dev.assay.ledger.TestResult;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The TRX files that {@code dotnet test} and Visual Studio write. */
final class Trx implements Xml.Handler {
  private final List<TestResult> tests = new ArrayList<>();
  private int depth;

  static List<TestResult> read(InputStream in) throws ReportException {
    Trx report = new Trx();
    Xml.read(in, report);
    return report.tests;
  }

  @Override
  public void open(String name, XMLStreamReader xml) throws XMLStreamException, ReportException {
    TestFormat.requireRoomFor(tests.size());
    if (name.equals("UnitTestResult")) {
      depth++;
      TestResult.Outcome outcome =
          switch (Xml.attribute(xml, "outcome")) {
            case "Passed" -> TestResult.Outcome.PASSED;
            case "NotExecuted", "NotRunnable", "Inconclusive", "Pending" ->
                TestResult.Outcome.SKIPPED;
            default -> TestResult.Outcome.FAILED;
          };
      tests.add(new TestResult(Xml.attribute(xml, "testName"), outcome, ""));
    } else if (depth > 0
        && (name.equals("Message") || name.equals("StackTrace"))
        && tests.getLast().outcome() == TestResult.Outcome.FAILED
        && tests.getLast().message().length() < TestFormat.LONGEST_MESSAGE) {
      TestResult failed = tests.removeLast();
      tests.add(
          new TestResult(
              failed.id(),
              failed.outcome(),
              (failed.message() + "\n" + xml.getElementText()).strip()));
    }
  }

  @Override
  public void close(String name) {
    depth -= name.equals("UnitTestResult") ? 1 : 0;
  }
}
