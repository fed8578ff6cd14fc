package dev.assay.gate.run;

import static java.util.stream.Collectors.toCollection;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.gate.report.CoverageFormat;
import dev.assay.gate.report.TestFormat;
import dev.assay.ledger.Gate;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a gate's results are had and read; an entry of {@code reports.toml}, which explains the
 * fields.
 */
public final class Report {
  public static final String EXIT_CODE = "exit-code";

  private static final Table REPORTS = Resources.toml(Report.class, "reports.toml");
  private static final int MOST_UNITS = 200;

  private final Table table;
  private final Optional<String> files;
  private final Table coverage;
  private final Map<CoverageFormat, String> coverageFiles = new EnumMap<>(CoverageFormat.class);

  /**
   * Reads a gate's {@code report} and {@code coverage}. {@code where} says who asked, for the
   * error.
   */
  public Report(String report, String ownCoverage, String where) {
    String[] parts = split(report, REPORTS.keys(), where + "report", "report");
    table = REPORTS.table(parts[0]);
    files = parts.length == 2 ? Optional.of(parts[1]) : table.optionalText("files");
    coverage = table.table(ownCoverage.isEmpty() ? "coverage" : "none");
    Table known = coverage.table("files");
    known.keys().forEach(format -> coverageFiles.put(coverageFormat(format), known.text(format)));
    if (!ownCoverage.isEmpty()) {
      String[] own =
          split(
              ownCoverage,
              Arrays.stream(CoverageFormat.values()).map(Words::of).toList(),
              where + "coverage",
              "coverage");
      coverageFiles.put(coverageFormat(own[0]), own.length == 2 ? own[1] : "{out}/coverage");
    }
  }

  static Report of(Gate gate) {
    return new Report(gate.report(), gate.coverage(), gate.name() + ".");
  }

  private static String[] split(String setting, List<String> names, String where, String kind) {
    String[] parts = setting.split(":", 2);
    if (!names.contains(parts[0])) {
      throw UsageException.unknown(
          where
              + " is \""
              + setting
              + "\", which is no kind of "
              + kind
              + " (add :GLOB to say where its files are)",
          names);
    }
    Glob.checked(Arrays.asList(parts).subList(1, parts.length), where);
    return parts;
  }

  private static CoverageFormat coverageFormat(String name) {
    return Words.find(CoverageFormat.class, name).orElseThrow();
  }

  /** Nothing if only the exit code counts. */
  public Optional<TestFormat> format() {
    return table
        .optionalText("format")
        .map(name -> Words.find(TestFormat.class, name).orElseThrow());
  }

  Table table() {
    return table;
  }

  Optional<String> files() {
    return files;
  }

  Table coverage() {
    return coverage;
  }

  Map<CoverageFormat, String> coverageFiles() {
    return coverageFiles;
  }

  /** Whether any of the files is in a language that it measures. */
  boolean measures(Collection<String> paths) {
    return !coverageFiles.isEmpty()
        && paths.stream().anyMatch(path -> path.matches(coverage.optionalText("of").orElse(".*")));
  }

  static boolean says(Table entry, String output) {
    return entry
        .optionalText("missing")
        .filter(pattern -> Pattern.compile(pattern).matcher(output).find())
        .isPresent();
  }

  boolean narrowsByFile() {
    return table.table("narrow").flag("by_file", false);
  }

  boolean canNarrow(Focus focus) {
    return table.has("narrow")
        && !focus.isAll()
        && (!table.table("narrow").has("unit") || selection(focus).isPresent());
  }

  /** Whether the runner's command line has a name for a test, where it needs one. */
  Predicate<String> selectable() {
    return Pattern.compile(table.table("narrow").optionalText("unit").orElse("(?s).*"))
        .asMatchPredicate();
  }

  /** The tests as the runner's command line names them, if it can name them all. */
  Optional<String> selection(Focus focus) {
    Table narrow = table.table("narrow");
    return narrow
        .optionalText("unit")
        .map(Pattern::compile)
        .flatMap(unit -> {
          List<Matcher> ids = focus.wanted().stream().map(unit::matcher).toList();
          if (!ids.stream().allMatch(Matcher::matches)) {
            return Optional.empty();
          }
          Set<String> units =
              ids.stream().map(id -> id.group(1)).collect(toCollection(TreeSet::new));
          return units.size() > MOST_UNITS
              ? Optional.empty()
              : Optional.of(String.join(narrow.text("join"), units));
        });
  }
}
