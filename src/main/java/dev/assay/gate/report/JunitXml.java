package dev.assay.gate.report;

import static java.util.stream.Collectors.joining;

import dev.assay.ledger.TestResult;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** The JUnit XML that Surefire, Gradle, pytest and many others write. */
final class JunitXml implements Xml.Handler {
  private final List<TestResult> tests = new ArrayList<>();
  private @Nullable TestResult open;

  static List<TestResult> read(InputStream in) throws ReportException {
    JunitXml report = new JunitXml();
    Xml.read(in, report);
    return report.tests;
  }

  @Override
  public void open(String name, XMLStreamReader xml) throws XMLStreamException, ReportException {
    TestFormat.requireRoomFor(tests.size());
    if (name.equals("testcase") && open != null) {
      // The inner one would take the place of the outer, and of its failure.
      throw new ReportException("one testcase lies within another");
    } else if (name.equals("testcase")) {
      String id =
          Stream.of("classname", "name")
              .map(part -> Xml.attribute(xml, part))
              .filter(part -> !part.isEmpty())
              .distinct()
              .collect(joining("::"));
      open = new TestResult(id, TestResult.Outcome.PASSED, "");
    } else if (open != null && (name.equals("failure") || name.equals("error"))) {
      String message = Xml.attribute(xml, "message");
      String trace = xml.getElementText().strip();
      open =
          new TestResult(open.id(), TestResult.Outcome.FAILED, trace.isEmpty() ? message : trace);
    } else if (open != null && (name.equals("flakyFailure") || name.equals("flakyError"))) {
      // Surefire ran it again until it passed. The failure still happened.
      tests.add(
          new TestResult(open.id(), TestResult.Outcome.FAILED, Xml.attribute(xml, "message")));
    } else if (open != null
        && name.equals("skipped")
        && open.outcome() != TestResult.Outcome.FAILED) {
      open = new TestResult(open.id(), TestResult.Outcome.SKIPPED, "");
    }
  }

  @Override
  public void close(String name) {
    if (name.equals("testcase") && open != null) {
      tests.add(open);
      open = null;
    }
  }
}
