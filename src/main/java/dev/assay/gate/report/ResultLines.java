package dev.assay.gate.report;

import dev.assay.ledger.Jsons;
import dev.assay.ledger.TestResult;
import dev.assay.verify.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What Assay's own reporters write: one result a line as JSON, and a last line that says so. */
final class ResultLines {
  private ResultLines() {}

  static List<TestResult> read(BufferedReader in) throws IOException {
    List<TestResult> tests = new ArrayList<>();
    for (String line; (line = in.readLine()) != null; ) {
      TestFormat.requireRoomFor(tests.size());
      JsonNode result =
          Jsons.parse(line).orElseThrow(() -> new ReportException("a line is not JSON"));
      if (result.has("end")) {
        return tests;
      }
      TestResult.Outcome outcome =
          Words.find(TestResult.Outcome.class, result.path("outcome").asString(""))
              .orElseThrow(() -> new ReportException("a line has no outcome"));
      tests.add(
          new TestResult(
              result.path("id").asString(""), outcome, result.path("message").asString("")));
    }
    throw new ReportException("it is cut short");
  }
}
