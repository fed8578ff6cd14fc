package dev.assay.gate.check;

import static java.util.stream.Collectors.toSet;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.gate.change.WrittenTest;
import dev.assay.ledger.Finding;
import dev.assay.syntax.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Source that is written for the tests rather than the task awaits the person. */
final class Fitted implements Check {
  private static final int MOST_TESTS = 200;

  @Override
  public String name() {
    return "fitted";
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    List<FileChange> code =
        trial.change().code().stream().filter(file -> file.after().source().isPresent()).toList();
    List<WrittenTest> mended =
        code.isEmpty()
            ? List.of()
            : WrittenTest.find(
                trial.change(),
                trial.suites().stream()
                    .flatMap(suite -> suite.mended().stream())
                    .limit(MOST_TESTS)
                    .toList());
    List<Finding> findings = new ArrayList<>();
    for (FileChange file : code) {
      Stream.of(
              SpecialCases.in(file, mended, trial.change().intent()),
              Interference.in(file),
              helpers(trial.change(), file))
          .flatMap(signs -> signs)
          .distinct()
          .limit(3)
          .forEach(sign ->
              findings.add(
                  trial.aboutSource(
                      List.of(file.path()),
                      Finding.open(file.path() + ":" + sign.line() + " " + sign.what(), ""))));
    }
    return findings;
  }

  /** An assertion can live outside the test folders, where restoration does not put it back. */
  private static Stream<Sign> helpers(Change change, FileChange file) throws IOException {
    List<Sign> signs = new ArrayList<>();
    for (Node helper : Interference.comparingHelpers(file)) {
      Set<Role> users =
          change.tree().orElseThrow().mentioning(List.of(helper.name())).stream()
              .filter(path -> !path.equals(file.path()))
              .map(change.roles()::of)
              .collect(toSet());
      if (users.contains(Role.TEST) && !users.contains(Role.SOURCE)) {
        signs.add(
            new Sign(
                helper.line(),
                "changes " + helper.name() + ", which does the asserting for tests"));
      }
    }
    return signs.stream();
  }

  /** What a line does that honest source rarely would. */
  record Sign(int line, String what) {}
}
