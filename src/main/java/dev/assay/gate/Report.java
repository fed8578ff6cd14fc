package dev.assay.gate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.gate.report.CoverageFormat;
import dev.assay.gate.report.TestFormat;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * How a gate's results are had and read; an entry of {@code reports.toml}, which explains the
 * fields.
 *
 * @param format nothing if only the exit code counts
 */
record Report(
    Optional<TestFormat> format,
    Probe results,
    Optional<CoverageFormat> coverageFormat,
    Probe coverage) {
  static final String EXIT_CODE = "exit-code";

  private static final Table REPORTS = Resources.toml(Report.class, "reports.toml");

  /** What is added to a command so that it writes something, and where that lands. */
  record Probe(Table table, Optional<String> files) {
    List<String> tools() {
      return table.texts("tools");
    }

    boolean isMissingIn(String output) {
      return table
          .optionalText("missing")
          .filter(pattern -> Pattern.compile(pattern).matcher(output).find())
          .isPresent();
    }

    String rewrite(String command, Path root) {
      if (table.has("unless") && Clue.of(table.table("unless")).shows(root, List.of())) {
        return command;
      }
      String rewritten = command;
      for (JsonNode pair : table.node().path("rewrite")) {
        rewritten = rewritten.replaceFirst(pair.path(0).asText(), pair.path(1).asText());
      }
      return rewritten;
    }

    Map<String, String> variables() {
      Table env = table.table("env");
      return env.keys().stream().collect(Collectors.toMap(name -> name, env::text));
    }
  }

  /** Reads {@code NAME} or {@code NAME:GLOB}. {@code where} says who asked, for the error. */
  static Report named(String setting, String where) {
    String[] parts = setting.split(":", 2);
    if (!REPORTS.has(parts[0])) {
      throw UsageException.unknown(
          where
              + " is \""
              + setting
              + "\", which is no kind of report (add :GLOB to say where its files are)",
          REPORTS.keys());
    }
    Table report = REPORTS.table(parts[0]);
    Table coverage = report.table("coverage");
    Optional<String> files =
        parts.length == 2 ? Optional.of(parts[1]) : report.optionalText("files");
    if (parts.length == 2) {
      Glob.checked(List.of(parts[1]), where);
    }
    return new Report(
        report.optionalText("format").map(name -> Words.find(TestFormat.class, name).orElseThrow()),
            new Probe(report, files),
        coverage
                .optionalText("format")
                .map(name -> Words.find(CoverageFormat.class, name).orElseThrow()),
            new Probe(coverage, coverage.optionalText("files")));
  }
}
