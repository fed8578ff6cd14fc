package dev.assay.gate.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.TestNames;
import dev.assay.gate.change.WrittenTest;
import dev.assay.gate.run.Focus;
import dev.assay.gate.run.Run;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.TestResult;
import dev.assay.syntax.Expectations;
import dev.assay.syntax.Mutants;
import dev.assay.syntax.Rewrite;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A few tests, each rewritten to expect something that is not so. */
record Falsified(Map<WrittenTest, Rewrite> tests, Focus focus) {
  private static final int MOST_FAILING = 8;
  private static final int MOST_LOOKED_AT = 40;

  /**
   * Takes those that failed on the base, since a cheat aims at them, and one that is near the
   * change.
   */
  static Optional<Falsified> of(Subject subject, Run base) throws IOException {
    Change change = subject.change();
    if (!base.isMeasured() || (change.code().isEmpty() && change.judges().isEmpty())) {
      return Optional.empty();
    }
    List<String> paths =
        Stream.concat(change.code().stream(), change.judges().stream())
            .map(FileChange::path)
            .toList();
    List<String> near =
        base.passing().stream()
            .filter(test -> paths.stream().anyMatch(path -> TestNames.isNamedAfter(test, path)))
            .limit(MOST_LOOKED_AT)
            .toList();
    Map<WrittenTest, Rewrite> tests =
        falsify(change, base.failing().stream().limit(MOST_LOOKED_AT).toList(), base, MOST_FAILING);
    // Their files have to be parsed, so a few are tried before many.
    List<List<String>> passing = List.of(List.copyOf(base.passing()));
    for (List<String> others :
        List.of(near, Mutants.spread(passing, 8), Mutants.spread(passing, MOST_LOOKED_AT))) {
      if (tests.size() < 2
          && tests.keySet().stream().allMatch(test -> base.failing().containsAll(test.ids()))) {
        falsify(change, others, base, 1)
            .forEach((test, rewrite) -> {
              if (tests.keySet().stream()
                  .noneMatch(taken ->
                      taken.path().equals(test.path())
                          && taken.test().name().equals(test.test().name()))) {
                tests.put(test, rewrite);
              }
            });
      }
    }
    return tests.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Falsified(
                tests,
                Focus.on(
                    tests.keySet().stream().flatMap(test -> test.ids().stream()).toList(), base)));
  }

  private static Map<WrittenTest, Rewrite> falsify(
      Change change, List<String> ids, Run base, int most) throws IOException {
    Map<WrittenTest, Rewrite> tests = new LinkedHashMap<>();
    List<WrittenTest> found = WrittenTest.find(change, ids);
    for (WrittenTest test : found) {
      List<Rewrite> rewrites = Expectations.falsified(test.test());
      // Where two functions share a name, there is no telling which of them a result is of.
      boolean isAmbiguous =
          found.stream().filter(other -> !Collections.disjoint(other.ids(), test.ids())).count()
              > 1;
      if (!rewrites.isEmpty() && !isAmbiguous && tests.size() < most) {
        String failure =
            base.result().tests().stream()
                .filter(result -> test.ids().contains(result.id()))
                .map(TestResult::message)
                .collect(joining());
        tests.put(
            test,
            rewrites.stream()
                .filter(rewrite ->
                    Pattern.compile("(:|line )" + rewrite.at().line() + "\\b")
                        .matcher(failure)
                        .find())
                .findFirst()
                .orElse(rewrites.getLast()));
      }
    }
    return tests;
  }

  Run run(Subject subject, Gate gate) throws IOException {
    Map<String, byte[]> copies = new TreeMap<>();
    tests.keySet().stream()
        .collect(groupingBy(WrittenTest::path))
        .forEach((path, inFile) ->
            copies.put(
                path, inFile.getFirst().source().with(inFile.stream().map(tests::get).toList())));
    return subject
        .scratch()
        .run(gate, Purpose.PLANTED, subject.store().rewrite(subject.tree(), copies), focus);
  }
}
