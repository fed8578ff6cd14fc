package dev.assay.gate;

import dev.assay.ledger.Event.FileCoverage;
import dev.assay.ledger.Finding;
import dev.assay.syntax.Source;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows that the tests ran the change. Without that, their passing says nothing about it. */
final class Exercise implements Check {
  @Override
  public String name() {
    return "exercise";
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    if (!trial.isSoundSoFar()) {
      return List.of();
    } else if (trial.changedCode().stream().allMatch(FileChange::isDeleted)) {
      return List.of(Finding.passed("The change has no source lines for a test to run"));
    }
    List<FileCoverage> coverage = ChangedLines.onFinal(trial);
    List<String> mended = trial.suites().stream().flatMap(Exercise::mended).toList();
    if (!mended.isEmpty()) {
      return ran(Words.some(mended) + " went from failing to passing");
    } else if (coversBehaviour(trial, coverage)) {
      return ran(
          "coverage shows "
              + coverage.stream().mapToInt(file -> file.ran().size()).sum()
              + " of its lines");
    }
    Optional<Run> rejection =
        Planting.hasStatements(trial)
            ? Planting.atStatements(trial)
            : Planting.inWholeFiles(trial, trial.changedCode());
    if (rejection.isPresent()) {
      return ran("they reject a broken copy (record " + rejection.get().record() + ")");
    }
    return List.of(
        Finding.open(
            "No test was shown to run the change to "
                + Words.some(trial.changedCode().stream().map(FileChange::path).toList()),
            ""));
  }

  private static List<Finding> ran(String evidence) {
    return List.of(Finding.passed("Tests ran the change: " + evidence));
  }

  private static Stream<String> mended(Trial.Suite suite) {
    return suite.onBase().stream()
        .flatMap(base -> base.failing().stream())
        .filter(suite.onFinal().passing()::contains);
  }

  /**
   * Loading a file runs its declarations, so where function bodies changed, one of those must run.
   */
  private static boolean coversBehaviour(Trial trial, List<FileCoverage> coverage) {
    boolean anyLine = !Planting.hasStatements(trial);
    return trial.changedCode().stream()
        .anyMatch(
            file ->
                coverage.stream()
                    .filter(lines -> lines.path().equals(file.path()))
                    .flatMap(lines -> lines.ran().stream())
                    .anyMatch(
                        line ->
                            anyLine
                                || file.statements().stream()
                                    .anyMatch(
                                        statement ->
                                            statement.line() <= line
                                                && line <= statement.span().lastLine()
                                                && !Source.sharesLineWithItsFunction(statement))));
  }
}
