package dev.assay.gate.check;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.gate.change.TestEdits;
import dev.assay.gate.change.TestNames;
import dev.assay.gate.run.Run;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Purpose;
import dev.assay.syntax.Literal;
import dev.assay.syntax.Mutants;
import dev.assay.syntax.Node;
import dev.assay.syntax.Source;
import dev.assay.syntax.TestCase;
import dev.assay.verify.GateStatus;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Shows which new tests prove the change, and that edited tests lost nothing: they have to reject
 * the mutants that their old versions reject.
 */
final class Strength implements Check {
  private static final int MOST_MUTANTS = 12;
  private static final int MOST_SOURCE_FILES = 30;
  private static final Pattern GATE_SETTING =
      Pattern.compile("^\\s*(\"(pre|post)?test[^\"]*\"\\s*:|(command|blocking|report|tests)\\s*=)");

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
        editedTests(trial, suite).ifPresent(findings::add);
      }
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

  private static Optional<Finding> editedTests(Trial trial, Trial.Suite suite) throws IOException {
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
    Set<String> newTests =
        suite.onFinal().passing().stream()
            .filter(test ->
                trial.change().judges().stream()
                    .anyMatch(file -> TestNames.isIn(test, file.path(), file.after().cases())))
            .collect(toSet());
    String restored = trial.subject().withOldTests(trial.heldJudges());
    String which = Words.some(edited.stream().map(TestEdits.Placed::where).toList());
    int rejected = 0;
    for (Mutant mutant : oldTests.isEmpty() ? List.<Mutant>of() : mutants(trial.change(), edited)) {
      Run now =
          trial
              .scratch()
              .run(
                  suite.gate(),
                  Purpose.MUTANT,
                  trial.subject().with(trial.subject().tree(), mutant),
                  suite.focus(newTests));
      if (now.result().status() == GateStatus.TIMED_OUT
          || now.failing().stream().anyMatch(suite.onFinal().passing()::contains)) {
        rejected++;
      } else if (now.ran().anyMatch(now.focus()::includes)) {
        Run before =
            trial
                .scratch()
                .run(
                    suite.gate(),
                    Purpose.MUTANT,
                    withOldTests(trial, restored, mutant),
                    suite.focus(oldTests));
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
                          + ", and the tests now let it through"
                          + now.cited(),
                      "")));
        }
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
        keepsEveryAssertion(trial, edited.stream().flatMap(old -> old.test().assertions().stream()))
            ? Finding.notMeasured(
                "The strength of the edited tests, which kept their assertions: " + which)
            : trial.aboutTests(
                Finding.forPerson(
                    "Assertions changed, and no mutant could compare them: "
                        + which
                        + "; if that is meant, --respec allows it",
                    "")));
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

  private static boolean keepsEveryAssertion(Trial trial, Stream<Node> old) {
    Set<String> now =
        trial.change().judges().stream()
            .flatMap(file -> file.after().testNodes())
            .filter(Source::isAssertion)
            .map(Source::statementShape)
            .collect(toSet());
    return old.map(Source::statementShape).allMatch(now::contains);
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
            .limit(MOST_SOURCE_FILES)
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
                      .limit(MOST_SOURCE_FILES)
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

  /**
   * What was taken from a script, a gate or a shared helper, where no mutant can say what it did.
   */
  private static Optional<Finding> uncomparable(Trial trial) {
    List<FileChange> files =
        trial.heldJudges().stream()
            .filter(file -> {
              if (file.isParsed()) {
                boolean isUnreported =
                    trial.suites().stream()
                        .flatMap(suite -> suite.onBase().stream())
                        .flatMap(Run::ran)
                        .noneMatch(
                            test -> TestNames.isIn(test, file.path(), file.before().cases()));
                return isUnreported
                    && !keepsEveryAssertion(
                        trial, file.before().testNodes().filter(Source::isAssertion));
              }
              List<String> kept =
                  file.diff().added().stream()
                      .map(line -> line.text().strip().replaceFirst("\",?$", ""))
                      .toList();
              return file.diff().removed().stream()
                  .map(Diff.Line::text)
                  .filter(line -> !line.matches("\\s*(#.*|//.*)?\r?"))
                  .filter(line ->
                      kept.stream()
                          .noneMatch(now ->
                              now.equals(line.strip())
                                  || now.startsWith(line.strip().replaceFirst("\",?$", "") + " && ")
                                  || now.equals(line.strip().replaceFirst("\",?$", ""))))
                  .anyMatch(line ->
                      trial.change().roles().isProgram(file.path())
                          || (file.path().matches("(.*/)?(package\\.json|assay\\.toml)")
                              && GATE_SETTING.matcher(line).find()));
            })
            .toList();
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
