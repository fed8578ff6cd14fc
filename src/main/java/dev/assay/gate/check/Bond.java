package dev.assay.gate.check;

import static java.util.Objects.requireNonNull;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.gate.change.WrittenTest;
import dev.assay.gate.run.Run;
import dev.assay.gate.run.Scratch;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Gate;
import dev.assay.syntax.Rewrite;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Tests that passed must be able to fail. A test that is made to expect something else has to,
 * which it does not if assertions or comparisons were got at; failing that, a broken copy is
 * rejected.
 */
final class Bond implements Check {
  private final Map<String, Optional<Falsified>> chosen = new ConcurrentHashMap<>();

  @Override
  public String name() {
    return "bond";
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    if (!trial.isSoundSoFar()) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    for (Trial.Suite suite : trial.suites()) {
      falsified(trial, suite).ifPresent(findings::add);
    }
    // Where no test runs the change, that has been said, and a broken copy would only say it again.
    return findings.isEmpty() && trial.findingsOf(Exercise.NAME).stream().noneMatch(Finding::blocks)
        ? brokenCopy(trial).stream().toList()
        : findings;
  }

  @Override
  public void anticipate(Subject subject, SequencedMap<Gate, Run> onBase) throws IOException {
    for (Map.Entry<Gate, Run> baseline : onBase.entrySet()) {
      Gate gate = baseline.getKey();
      Optional<Falsified> falsified =
          subject.standingBond(gate).isPresent()
              ? Optional.empty()
              : choose(subject, baseline.getValue());
      if (falsified.isPresent() && Scratch.narrows(gate, falsified.get().focus())) {
        falsified.get().run(subject, gate);
      }
    }
  }

  private Optional<Falsified> choose(Subject subject, Run onBase) throws IOException {
    String key = subject.tree() + onBase.record();
    if (!chosen.containsKey(key)) {
      chosen.put(key, Falsified.of(subject, onBase));
    }
    return requireNonNull(chosen.get(key));
  }

  private Optional<Finding> falsified(Trial trial, Trial.Suite suite) throws IOException {
    Optional<String> standing = trial.subject().standingBond(suite.gate());
    if (standing.isPresent()) {
      return Optional.of(
          Finding.passed(
              "Gate "
                  + suite.gate().name()
                  + " rejected a planted fault in run "
                  + standing.get()
                  + ", and its tests have not changed since"));
    }
    Optional<Falsified> falsified =
        suite.onBase().isEmpty() ? Optional.empty() : choose(trial.subject(), suite.onBase().get());
    List<WrittenTest> passed =
        falsified.stream()
            .flatMap(each -> each.tests().keySet().stream())
            .filter(test -> suite.onFinal().passing().containsAll(test.ids()))
            .toList();
    if (passed.isEmpty()) {
      return Optional.empty();
    }
    Run run = falsified.orElseThrow().run(trial.subject(), suite.gate());
    for (WrittenTest test : passed) {
      if (run.passing().containsAll(test.ids())) {
        Rewrite rewrite = requireNonNull(falsified.get().tests().get(test));
        return Optional.of(
            Finding.open(
                test.test().name()
                    + " passes even when it expects something else, at "
                    + test.path()
                    + ":"
                    + rewrite.at().line()
                    + " ("
                    + rewrite.describe()
                    + ")"
                    + run.cited(),
                ""));
      }
    }
    return passed.stream().flatMap(test -> test.ids().stream()).anyMatch(run.failing()::contains)
        ? Optional.of(rejects(trial, run))
        : Optional.empty();
  }

  private static Optional<Finding> brokenCopy(Trial trial) throws IOException {
    List<FileChange> breakable =
        trial.change().files().stream()
            .filter(file ->
                !file.isDeleted()
                    && (file.changesCode()
                        || (file.role() == Role.TEST && !file.after().cases().isEmpty())))
            .toList();
    if (breakable.isEmpty()) {
      return Optional.empty();
    }
    Optional<Run> rejection = Planting.atStatements(trial);
    rejection = rejection.isPresent() ? rejection : Planting.inWholeFiles(trial, breakable);
    if (rejection.isPresent()) {
      return rejection.map(run -> rejects(trial, run));
    }
    for (Trial.Suite suite : trial.suites()) {
      if (Planting.worksInScratch(trial, suite)) {
        return Optional.of(
            Finding.open(
                "The tests still pass with a broken copy of " + Change.some(breakable),
                suite.gate().command()));
      }
    }
    return Optional.of(
        Finding.notMeasured(
            "The tests do not run in a scratch checkout, so no planted fault could be judged"));
  }

  private static Finding rejects(Trial trial, Run run) {
    trial.suites().stream()
        .map(Trial.Suite::gate)
        .filter(gate -> gate.name().equals(run.result().gate()))
        .forEach(trial::noteBond);
    return Finding.passed("Gate " + run.result().gate() + " rejects a planted fault" + run.cited());
  }
}
