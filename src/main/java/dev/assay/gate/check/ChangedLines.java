package dev.assay.gate.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.gate.change.Roles;
import dev.assay.gate.report.Coverage;
import dev.assay.gate.run.Run;
import dev.assay.ledger.FileCoverage;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Joins the lines of a change with the coverage of a run. */
public final class ChangedLines {
  private ChangedLines() {}

  /** At least the added lines of code, by file. It takes no parsing, so no gate waits for it. */
  public static Map<String, Set<Integer>> addedToSource(Diff diff, Roles roles) {
    Map<String, Set<Integer>> lines = new TreeMap<>();
    for (Diff.File file : diff.files()) {
      if (roles.of(file.path()) == Role.SOURCE && !file.added().isEmpty()) {
        lines.put(file.path(), file.added().stream().map(Diff.Line::after).collect(toSet()));
      }
    }
    return lines;
  }

  /** The lines of code that only one side has, by file. */
  static Map<String, Set<Integer>> of(Change change, Function<FileChange, FileChange.Side> side) {
    return change.code().stream()
        .filter(file -> !side.apply(file).code().isEmpty())
        .collect(
            toMap(
                FileChange::path,
                file -> side.apply(file).code(),
                (first, _) -> first,
                TreeMap::new));
  }

  /** The added lines, in the files that the final runs measured. */
  static List<FileCoverage> onFinal(Trial trial) {
    return measure(
        of(trial.change(), FileChange::after),
        trial.suites().stream().map(Trial.Suite::onFinal).toList());
  }

  static List<FileCoverage> measure(Map<String, Set<Integer>> lines, List<Run> runs) {
    List<FileCoverage> measured = new ArrayList<>();
    lines.forEach((path, numbers) -> {
      List<Coverage.Lines> reports =
          runs.stream()
              .flatMap(run -> run.coverage().stream())
              .flatMap(coverage -> coverage.of(path).stream())
              .toList();
      Map<Boolean, List<Integer>> ran =
          numbers.stream()
              .filter(line -> reports.stream().anyMatch(report -> report.runnable().get(line)))
              .collect(
                  groupingBy(line -> reports.stream().anyMatch(report -> report.ran().get(line))));
      if (!ran.isEmpty()) {
        measured.add(
            new FileCoverage(
                path, ran.getOrDefault(true, List.of()), ran.getOrDefault(false, List.of())));
      }
    });
    return measured;
  }

  static double share(List<FileCoverage> files) {
    double ran = files.stream().mapToInt(file -> file.ran().size()).sum();
    return ran / (ran + files.stream().mapToInt(file -> file.unrun().size()).sum());
  }

  static String describeUnrun(List<FileCoverage> files) {
    return Words.some(
        files.stream()
            .flatMap(file -> file.unrun().stream().map(line -> file.path() + ":" + line))
            .toList());
  }
}
