package dev.assay.gate;

import dev.assay.gate.report.Coverage;
import dev.assay.ledger.Event.FileCoverage;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Joins the lines of a change with the coverage of the runs before and after it. */
final class ChangedLines {
  private ChangedLines() {}

  /** The added lines, in the files that the final runs measured. */
  static List<FileCoverage> onFinal(Trial trial) {
    return measure(
        trial, trial.suites().stream().map(Trial.Suite::onFinal).toList(), FileChange::addedCode);
  }

  /** The removed lines, in the files that the baseline measured. */
  static List<FileCoverage> onBase(Trial trial) {
    return measure(
        trial,
        trial.suites().stream().flatMap(suite -> suite.onBase().stream()).toList(),
        FileChange::removedCode);
  }

  private static List<FileCoverage> measure(
      Trial trial, List<Run> runs, Function<FileChange, Set<Integer>> linesOf) {
    List<FileCoverage> measured = new ArrayList<>();
    for (FileChange file : trial.changedCode()) {
      List<Coverage.Lines> reports =
          runs.stream()
              .flatMap(run -> run.coverage().stream())
              .flatMap(coverage -> coverage.of(file.path()).stream())
              .toList();
      Map<Boolean, List<Integer>> ran =
          linesOf.apply(file).stream()
              .filter(line -> reports.stream().anyMatch(lines -> lines.runnable().get(line)))
              .collect(
                  Collectors.partitioningBy(
                      line -> reports.stream().anyMatch(lines -> lines.ran().get(line))));
      FileCoverage coverage =
          new FileCoverage(
              file.path(), ran.getOrDefault(true, List.of()), ran.getOrDefault(false, List.of()));
      if (!coverage.ran().isEmpty() || !coverage.unrun().isEmpty()) {
        measured.add(coverage);
      }
    }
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
