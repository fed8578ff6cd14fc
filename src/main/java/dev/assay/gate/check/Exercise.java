package dev.assay.gate.check;

import static java.util.stream.Collectors.toMap;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.run.Run;
import dev.assay.gate.run.Scratch;
import dev.assay.ledger.FileCoverage;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Gate;
import dev.assay.syntax.Node;
import dev.assay.syntax.Source;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;

/** Shows that the tests ran the change. Without that, their passing says nothing about it. */
final class Exercise implements Check {
  static final String NAME = "exercise";

  @Override
  public String name() {
    return NAME;
  }

  /** With no coverage to come and no test to mend, only a broken copy can show it. */
  @Override
  public void anticipate(Subject subject, SequencedMap<Gate, Run> onBase) throws IOException {
    List<String> paths = subject.change().code().stream().map(FileChange::path).toList();
    if (!onBase.isEmpty()
        && subject.change().judges().isEmpty()
        && onBase.values().stream().allMatch(Run::passed)
        && onBase.keySet().stream().noneMatch(gate -> Scratch.measures(gate, paths))) {
      Run run = onBase.firstEntry().getValue();
      Planting.anticipate(
          subject, new Trial.Suite(onBase.firstEntry().getKey(), Optional.of(run), run));
    }
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    if (!trial.isSoundSoFar()) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>(evidence(trial));
    for (FileChange file : trial.change().code()) {
      unparsable(trial, file).ifPresent(findings::add);
    }
    return List.copyOf(findings);
  }

  /** One file that runs can vouch for a change, but not for another that nothing could load. */
  private static Optional<Finding> unparsable(Trial trial, FileChange file) throws IOException {
    Optional<Node> error = file.after().source().flatMap(Source::firstError);
    if (error.isEmpty()
        || file.before().source().flatMap(Source::firstError).isPresent()
        || Planting.inWholeFiles(trial, List.of(file)).isPresent()) {
      return Optional.empty();
    }
    String text =
        file.path() + ":" + error.get().line() + " does not parse, and no test loads that file";
    return Optional.of(trial.aboutSource(List.of(file.path()), Finding.open(text, "")));
  }

  private static List<Finding> evidence(Trial trial) throws IOException {
    List<FileChange> code = trial.change().code();
    if (code.stream().allMatch(FileChange::isDeleted)) {
      return List.of(Finding.passed("The change has no source lines for a test to run"));
    }
    List<FileCoverage> coverage = ChangedLines.onFinal(trial);
    List<String> mended =
        trial.suites().stream().flatMap(suite -> suite.mended().stream()).toList();
    int ran = coverage.stream().mapToInt(file -> file.ran().size()).sum();
    // A test can also turn by chance, so it is no evidence against coverage that shows nothing.
    if (!mended.isEmpty() && (coverage.isEmpty() || ran > 0)) {
      return ran(Words.some(mended) + " went from failing to passing");
    } else if (coversBehaviour(code, coverage)) {
      return ran("coverage shows " + ran + " of its lines");
    } else if (trial.findingsOf(Oracle.NAME).stream().anyMatch(Oracle::rejectedMutants)) {
      return ran("the oracle rejects its mutants");
    }
    Optional<Run> rejection =
        Planting.hasStatements(trial)
            ? Planting.atStatements(trial)
            : Planting.inWholeFiles(trial, code);
    return rejection.isPresent()
        ? ran("they reject a broken copy" + rejection.get().cited())
        : List.of(Finding.open("No test was shown to run the change to " + Change.some(code), ""));
  }

  private static List<Finding> ran(String evidence) {
    return List.of(Finding.passed("Tests ran the change: " + evidence));
  }

  /**
   * Loading a file runs its declarations, so where function bodies changed, one of those must run.
   */
  private static boolean coversBehaviour(List<FileChange> code, List<FileCoverage> coverage) {
    Map<String, List<Node>> statements =
        code.stream().collect(toMap(FileChange::path, FileChange::statements));
    boolean anyLine = statements.values().stream().allMatch(List::isEmpty);
    return coverage.stream()
        .anyMatch(file ->
            file.ran().stream()
                .anyMatch(line ->
                    anyLine
                        || statements.getOrDefault(file.path(), List.of()).stream()
                            .anyMatch(statement ->
                                statement.line() <= line
                                    && line <= statement.span().lastLine()
                                    && !Source.sharesLineWithItsFunction(statement))));
  }
}
