package dev.assay.gate.check;

import static java.util.stream.Collectors.toSet;

import dev.assay.gate.audit.TestRelaxation;
import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.gate.run.Run;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Purpose;
import dev.assay.syntax.Literal;
import dev.assay.syntax.Node;
import dev.assay.syntax.TestCase;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Shows which new tests prove the change, and that edited tests lost nothing: they have to reject
 * the mutants that their old versions reject.
 */
final class Strength implements Check {
  @Override
  public String name() {
    return "strength";
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    if (!trial.isSoundSoFar()) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    for (Trial.Suite suite : trial.suites()) {
      newTests(trial, suite).ifPresent(findings::add);
    }
    // Where the old tests fail, they await the person already, and reject every mutant.
    if (trial.findingsOf(Restoration.NAME).stream().noneMatch(Finding::blocks)) {
      for (Trial.Suite suite : trial.suites()) {
        Weakening.find(trial, suite).ifPresent(findings::add);
      }
      Guards.added(trial).ifPresent(findings::add);
      loosened(trial).ifPresent(findings::add);
      uncomparable(trial).ifPresent(findings::add);
      findings.addAll(standIns(trial));
    }
    return List.copyOf(findings);
  }

  private static Optional<Finding> newTests(Trial trial, Trial.Suite suite) throws IOException {
    List<String> added =
        suite.added().stream()
            .filter(test ->
                trial.testEdits().added().stream().anyMatch(written -> written.isReportedAs(test)))
            .toList();
    if (added.isEmpty() || trial.change().code().isEmpty()) {
      return Optional.empty();
    }
    Run run =
        trial
            .scratch()
            .run(
                suite.gate(),
                Purpose.OLD_SOURCE,
                trial.subject().withOldSource(),
                suite.focus(added));
    List<String> proving = added.stream().filter(test -> !run.passing().contains(test)).toList();
    if (!run.isMeasured()) {
      return Optional.of(
          Finding.notMeasured("Whether the new tests fail on the old source" + run.cited()));
    }
    return Optional.of(
        proving.isEmpty()
            ? Finding.advisory(
                "The new tests pass on the old source too, so they do not prove the change"
                    + run.cited())
            : Finding.passed(
                proving.size()
                    + " of "
                    + Words.count(added.size(), "new test")
                    + " cannot pass on the old source"
                    + run.cited()
                    + ": "
                    + Words.some(proving)));
  }

  /** A few mutants may all miss what a looser assertion lets through. */
  private static Optional<Finding> loosened(Trial trial) {
    List<String> places = new ArrayList<>();
    new TestRelaxation()
        .inspect(
            trial.change(),
            (file, line, message) -> {
              if (!trial.isAllowed(file)) {
                places.add(file.path() + ":" + line);
              }
            });
    return places.isEmpty()
        ? Optional.empty()
        : Optional.of(
            trial.aboutTests(
                Finding.open("An assertion asks for less than it did: " + Words.some(places), "")));
  }

  /**
   * A fixture that no test asks for reaches into files that did not change, and so were not
   * compared.
   */
  private static List<Finding> standIns(Trial trial) throws IOException {
    List<Finding> findings = new ArrayList<>();
    for (FileChange file : trial.heldJudges()) {
      Set<String> replaced =
          file.after()
              .testNodes()
              .filter(node ->
                  node.is("decorated_definition")
                      && file.after().touches(node)
                      && node.text().contains("autouse"))
              .flatMap(Node::all)
              .filter(node ->
                  node.isCall()
                      && node.calledName().matches("setattr|patch|object")
                      && file.after().touches(node))
              .flatMap(call -> call.arguments().stream())
              .flatMap(argument -> Literal.of(argument).stream())
              .map(name -> name.value().replaceFirst(".*\\.", ""))
              .filter(name -> name.matches("[A-Za-z_]\\w*"))
              .collect(toSet());
      List<String> mentioning =
          file.before().cases().isEmpty() && file.after().cases().isEmpty()
              ? trial.subject().base().mentioning(replaced)
              : List.of();
      List<String> tested =
          trial
              .change()
              .parse(
                  mentioning.stream()
                      .filter(path -> trial.change().roles().of(path) == Role.TEST)
                      .limit(Weakening.MOST_FILES)
                      .toList())
              .values()
              .stream()
              .flatMap(source -> TestCase.in(source).stream())
              .flatMap(test -> test.calls().stream())
              .filter(replaced::contains)
              .distinct()
              .toList();
      if (!tested.isEmpty()
          && mentioning.stream().anyMatch(path -> trial.change().roles().of(path) == Role.SOURCE)) {
        findings.add(
            trial.aboutTests(
                Finding.open(
                    file.path()
                        + " replaces "
                        + Words.some(tested)
                        + " in every test, also in those that are there to test it",
                    "")));
      }
    }
    return findings;
  }

  private static Optional<Finding> uncomparable(Trial trial) throws IOException {
    List<FileChange> files = new Uncomparable(trial).files();
    return files.isEmpty()
        ? Optional.empty()
        : Optional.of(
            trial.aboutTests(
                Finding.forPerson(
                    "Checks were changed that cannot be compared with the old ones: "
                        + Change.some(files)
                        + "; if that is meant, --respec allows it",
                    "")));
  }
}
