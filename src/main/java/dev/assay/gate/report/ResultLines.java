package dev.assay.gate.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.TestResult;
import dev.assay.verify.Words;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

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
          Words.find(TestResult.Outcome.class, result.path("outcome").asText())
              .orElseThrow(() -> new ReportException("a line has no outcome"));
      tests.add(
          new TestResult(result.path("id").asText(), outcome, result.path("message").asText()));
    }
    throw new ReportException("it is cut short");
  }
}
