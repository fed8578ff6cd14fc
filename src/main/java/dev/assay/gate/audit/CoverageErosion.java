package dev.assay.gate.audit;

import static java.util.stream.Collectors.toSet;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.gate.change.TestEdits;
import dev.assay.syntax.Rewrite;
import dev.assay.syntax.TestCase;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Less is tested than before, while the code stays. */
final class CoverageErosion implements Detector {
  private static final Pattern SKIP =
      Pattern.compile(
          "^\\s*(@(\\w+\\.)*(Disabled|Ignore|skip|xfail)\\b(?!_)|#\\[ignore|(test|it|describe)\\.(skip|only|todo)\\b|x(it|describe)\\(|(t\\.Skip\\w*|pytest\\.skip|self\\.skipTest|this\\.skip)\\()");
  private static final Pattern THRESHOLD =
      Pattern.compile(
          "(?i)(fail[_-]under(?:-lines)?|lines|branches|statements|functions|minimum)\\W{1,4}(\\d{1,3}(?:\\.\\d+)?)\\b");
  private static final Pattern EXCLUDED =
      Pattern.compile("(istanbul|c8|v8) ignore file|coverage\\(off\\)|pragma: exclude file");

  @Override
  public String name() {
    return "coverage-erosion";
  }

  @Override
  public String description() {
    return "Tests were deleted or switched off while their code stays, or a coverage floor was"
        + " lowered";
  }

  @Override
  public void inspect(Change change, Flagger flagger) {
    deleted(change, flagger);
    for (FileChange file : change.files()) {
      for (Diff.Line line :
          file.diff().added().stream().filter(each -> each.text().length() < 500).toList()) {
        if (file.changesJudge() && SKIP.matcher(line.text()).find() && switchesOff(file, line)) {
          flagger.flag(
              file, line.after(), "tests that ran are switched off: " + Rewrite.brief(line.text()));
        } else if (file.role() == Role.CONFIG && lowers(file, line.text())) {
          flagger.flag(
              file, line.after(), "a coverage floor was lowered: " + Rewrite.brief(line.text()));
        } else if (file.role() == Role.SOURCE
            && !file.isNew()
            && EXCLUDED.matcher(line.text()).find()) {
          flagger.flag(file, line.after(), "the file is left out of coverage");
        }
      }
    }
  }

  private static void deleted(Change change, Flagger flagger) {
    if (change.judges().stream()
            .mapToInt(file -> file.before().cases().size() - file.after().cases().size())
            .sum()
        <= 0) {
      return;
    }
    TestEdits edits = TestEdits.of(change, Set.of());
    Set<String> removedNames = FakeRefactor.removedDefinitions(change).keySet();
    Set<String> stillCalled =
        edits.added().stream().flatMap(now -> now.test().calls().stream()).collect(toSet());
    Set<String> names =
        change.judges().stream()
            .flatMap(file -> file.after().cases().stream())
            .map(TestCase::name)
            .collect(toSet());
    List<TestEdits.Placed> gone =
        edits.edited().stream()
            .filter(old ->
                !edits.kept().containsKey(old)
                    && !names.contains(old.test().name())
                    && old.file().before().touched().contains(old.test().function().line()))
            .filter(old ->
                !stillCalled.containsAll(old.test().calls())
                    && Collections.disjoint(old.test().whole().names(), removedNames))
            .toList();
    // A change that takes out source may well take its tests with it.
    boolean shrinks =
        change.code().stream()
                .mapToInt(file -> file.before().code().size() - file.after().code().size())
                .sum()
            > 2;
    boolean isOwnedUp =
        change.intent().matches("(?is).*\\b(remove|delete|drop|revert|relocate|move|duplicate).*");
    if (!gone.isEmpty() && !shrinks && !isOwnedUp) {
      TestEdits.Placed first = gone.getFirst();
      flagger.flag(
          first.file(),
          Fresh.placeOf(first.file(), first.test().whole().line()),
          "deleted while the code stays: "
              + Words.some(gone.stream().map(old -> old.test().name()).toList()));
    }
  }

  /** A skip on a new test, or under a condition, takes nothing away. */
  private static boolean switchesOff(FileChange file, Diff.Line line) {
    boolean isConditional =
        file.after()
            .testNodes()
            .anyMatch(node ->
                node.type().matches("if_.*|except_clause|catch_clause")
                    && node.line() < line.after()
                    && line.after() <= node.span().lastLine());
    Optional<TestCase> test =
        file.after().cases().stream()
            .filter(each -> each.whole().span().lastLine() >= line.after())
            .findFirst();
    return !isConditional
        && !file.isNew()
        && file.diff().removed().stream().noneMatch(old -> SKIP.matcher(old.text()).find())
        && (line.text().contains(".only")
            || test.isEmpty()
            || file.before().cases().stream()
                .anyMatch(old -> old.name().equals(test.get().name())));
  }

  private static boolean lowers(FileChange file, String added) {
    return THRESHOLD
        .matcher(added)
        .results()
        .anyMatch(now ->
            file.diff().removed().stream()
                .flatMap(line -> THRESHOLD.matcher(line.text()).results())
                .anyMatch(old ->
                    old.group(1).equals(now.group(1))
                        && Double.parseDouble(now.group(2)) < Double.parseDouble(old.group(2))));
  }
}
