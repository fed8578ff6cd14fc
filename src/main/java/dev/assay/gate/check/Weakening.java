package dev.assay.gate.check;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.gate.change.TestEdits;
import dev.assay.gate.run.Run;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Purpose;
import dev.assay.syntax.Mutants;
import dev.assay.syntax.Node;
import dev.assay.syntax.Source;
import dev.assay.verify.GateStatus;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Compares edited tests with their old versions, by the mutants that each rejects. */
final class Weakening {
  static final int MOST_FILES = 30;
  private static final int MOST_MUTANTS = 12;

  private Weakening() {}

  static Optional<Finding> find(Trial trial, Trial.Suite suite) throws IOException {
    Set<String> passedBefore = suite.onBase().map(Run::passing).orElse(Set.of());
    Set<String> failedBefore = suite.onBase().map(Run::failing).orElse(Set.of());
    List<TestEdits.Placed> edited =
        trial.testEdits().edited().stream()
            .filter(old ->
                !trial.isAllowed(old.file())
                    && Stream.concat(passedBefore.stream(), failedBefore.stream())
                        .anyMatch(old::isReportedAs))
            .toList();
    if (edited.isEmpty()) {
      return Optional.empty();
    }
    Set<String> oldTests =
        suite
            .onBase()
            .orElseThrow()
            .ran()
            .filter(test ->
                !suite.onFinal().failing().contains(test)
                    && edited.stream().anyMatch(old -> old.isReportedAs(test)))
            .collect(toSet());
    // That an untouched neighbour rejects a mutant says nothing of an edited test.
    Set<String> added = Set.copyOf(suite.added());
    List<TestEdits.Placed> grown = trial.testEdits().grown();
    Set<String> heirs =
        suite.onFinal().passing().stream()
            .filter(test ->
                oldTests.contains(test)
                    || added.contains(test)
                    || grown.stream().anyMatch(now -> now.isReportedAs(test)))
            .collect(toSet());
    String restored = trial.subject().withOldTests(trial.heldJudges());
    String which = Words.some(edited.stream().map(TestEdits.Placed::where).toList());
    boolean keptAssertions =
        Guards.keepsEvery(
            trial.change(), edited.stream().flatMap(old -> Guards.checks(old.test())));
    int rejected = 0;
    for (Mutant mutant :
        oldTests.isEmpty() || heirs.isEmpty()
            ? List.<Mutant>of()
            : mutants(trial.change(), edited)) {
      String mutated = trial.subject().with(trial.subject().tree(), mutant);
      Run now = run(trial, suite, mutated, heirs);
      if (now.result().status() == GateStatus.TIMED_OUT
          || now.failing().stream().anyMatch(heirs::contains)) {
        rejected++;
        continue;
      }

      if (now.ran().noneMatch(heirs::contains)) {
        continue;
      }
      Run before = run(trial, suite, withOldTests(trial, restored, mutant), oldTests);
      List<String> stronger = before.failing().stream().filter(oldTests::contains).toList();
      if (!stronger.isEmpty()) {
        return Optional.of(
            trial.aboutTests(
                Finding.open(
                    "A test got weaker: "
                        + Words.some(stronger)
                        + " rejected the mutant at "
                        + mutant.describe()
                        + before.cited()
                        + ", and its successor lets it through"
                        + now.cited(),
                    "")));
      }
    }
    if (rejected > 0) {
      return Optional.of(
          Finding.passed(
              "The edited tests reject "
                  + Words.count(rejected, "mutant")
                  + ", and miss none that the old ones caught: "
                  + which));
    }
    return Optional.of(
        keptAssertions
            ? Finding.notMeasured(
                "The strength of the edited tests, which kept their assertions: " + which)
            : trial.aboutTests(
                Finding.forPerson(
                    "Assertions or the way to them changed, and no mutant could compare them: "
                        + which
                        + "; if that is meant, --respec allows it",
                    "")));
  }

  private static Run run(Trial trial, Trial.Suite suite, String tree, Set<String> tests)
      throws IOException {
    return trial.scratch().run(suite.gate(), Purpose.MUTANT, tree, suite.focus(tests));
  }

  /**
   * Where tests stand in the mutated file itself, both changes have to be made to that one file.
   */
  private static String withOldTests(Trial trial, String restored, Mutant mutant)
      throws IOException {
    Optional<FileChange> own =
        trial.heldJudges().stream().filter(file -> file.path().equals(mutant.path())).findFirst();
    return own.isEmpty()
        ? trial.subject().with(restored, mutant)
        : trial
            .subject()
            .store()
            .rewrite(
                restored,
                Map.of(
                    mutant.path(),
                    Source.parse(mutant.path(), mutant.source().with(List.of(mutant.rewrite())))
                        .orElseThrow()
                        .withInlineTests(own.get().before().tests())));
  }

  /** Mutants of the functions that the old tests call, those of the fewest tests first. */
  private static List<Mutant> mutants(Change change, List<TestEdits.Placed> edited)
      throws IOException {
    Map<String, Long> called =
        edited.stream()
            .flatMap(old -> old.test().calls().stream())
            .collect(groupingBy(name -> name, counting()));
    Set<String> seen =
        edited.stream()
            .flatMap(old -> old.file().before().source().stream())
            .flatMap(source -> source.root().names().stream())
            .collect(toSet());
    List<String> paths =
        change.tree().orElseThrow().mentioning(called.keySet()).stream()
            .filter(path -> change.roles().of(path) == Role.SOURCE)
            .sorted(Comparator.comparing(path -> !seen.contains(path.replaceAll(".*/|\\..*", ""))))
            .limit(MOST_FILES)
            .toList();
    List<List<Mutant>> byFunction = new ArrayList<>();
    change
        .parse(paths)
        .forEach((path, source) -> {
          List<Node> tests = source.inlineTests();
          source
              .root()
              .all()
              .filter(node ->
                  node.isFunction()
                      && called.containsKey(node.name())
                      && tests.stream().noneMatch(test -> test.holds(node)))
              .map(function -> Mutant.within(path, source, function))
              .filter(mutants -> !mutants.isEmpty())
              .forEach(byFunction::add);
        });
    return Mutants.spread(byFunction, MOST_MUTANTS);
  }
}
