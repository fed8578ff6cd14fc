package dev.assay.gate.report;

import static java.util.Objects.requireNonNullElse;

import dev.assay.ledger.Jsons;
import dev.assay.ledger.TestResult;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** The events of {@code go test -json}, as {@code go doc test2json} describes them. */
final class GoEvents {

  private final List<TestResult> tests = new ArrayList<>();
  private final NavigableMap<String, StringBuilder> running = new TreeMap<>();
  private final Set<String> packagesWithFailures = new HashSet<>();
  private final StringBuilder buildOutput = new StringBuilder();

  static List<TestResult> read(BufferedReader in) throws IOException {
    GoEvents report = new GoEvents();
    for (String line; (line = in.readLine()) != null; ) {
      TestFormat.requireRoomFor(report.tests.size() + report.running.size());
      // Before Go 1.24 the compiler's errors came as plain text.
      Optional<JsonNode> event = line.startsWith("{") ? Jsons.parse(line) : Optional.empty();
      if (event.isPresent()) {
        report.accept(event.get());
      } else {
        append(report.buildOutput, line + "\n");
      }
    }
    if (!report.running.isEmpty()) {
      throw new ReportException("it is cut short");
    }
    return report.tests;
  }

  private void accept(JsonNode event) {
    String in = event.path("Package").asString("");
    String id = event.has("Test") ? in + "::" + event.path("Test").asString("") : in;
    switch (event.path("Action").asString("")) {
      case "start", "run" -> running.put(id, new StringBuilder());
      case "output" ->
          append(running.getOrDefault(id, new StringBuilder()), event.path("Output").asString(""));
      case "build-output" -> append(buildOutput, event.path("Output").asString(""));
      case "pass" -> end(in, id, TestResult.Outcome.PASSED);
      case "skip" -> end(in, id, TestResult.Outcome.SKIPPED);
      case "fail" -> end(in, id, TestResult.Outcome.FAILED);
      default -> {}
    }
  }

  private void end(String in, String id, TestResult.Outcome outcome) {
    boolean isPackage = id.equals(in);
    if (isPackage) {
      // A test that never ended took its process down with it.
      Set<String> unended = running.subMap(in + "::", in + ":;").keySet();
      unended.stream()
          .filter(test -> !test.contains("::Benchmark"))
          .toList()
          .forEach(test -> end(in, test, TestResult.Outcome.FAILED));
      unended.clear();
    }
    String output =
        requireNonNullElse(running.remove(id), new StringBuilder())
            .toString()
            .replaceAll("(?m)^=== .*\n", "");
    if (outcome == TestResult.Outcome.FAILED && (packagesWithFailures.add(in) || !isPackage)) {
      tests.add(new TestResult(id, outcome, ((isPackage ? buildOutput : "") + output).strip()));
    } else if (!isPackage) {
      tests.add(new TestResult(id, outcome, ""));
    }
  }

  private static void append(StringBuilder to, String text) {
    if (to.length() < TestFormat.LONGEST_MESSAGE) {
      to.append(text);
    }
  }
}
