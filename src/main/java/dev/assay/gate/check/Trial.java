package dev.assay.gate.check;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.TestEdits;
import dev.assay.gate.change.TestNames;
import dev.assay.gate.run.Focus;
import dev.assay.gate.run.Run;
import dev.assay.gate.run.Scratch;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Waivable;
import dev.assay.workspace.Glob;
import dev.assay.workspace.IgnoredEdits;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A change with the runs of its gates, as the checks see it. Owned by the gate thread. */
public final class Trial {
  /** A blocking gate, with what came of running it on the base, if that was tried. */
  public record Suite(Gate gate, Optional<Run> tried, Run onFinal) {
    /** Its run on the base, if that could be measured. */
    Optional<Run> onBase() {
      return tried.filter(Run::isMeasured);
    }

    /** The tests that went from failing to passing. */
    List<String> mended() {
      Set<String> failing = onBase().map(Run::failing).orElse(Set.of());
      List<String> unloadable = failing.stream().filter(test -> !onFinal.ran(test)).toList();
      return onFinal.passing().stream()
          .filter(test ->
              failing.contains(test)
                  || unloadable.stream().anyMatch(file -> TestNames.isUnder(test, file)))
          .toList();
    }

    /** The passing tests that the base did not run. */
    List<String> added() {
      return onBase().stream()
          .flatMap(base -> onFinal.passing().stream().filter(test -> !base.ran(test)))
          .toList();
    }

    /** The passing tests that are likeliest to run the changed source. */
    Set<String> near(Change change) {
      Set<String> near = new TreeSet<>(mended());
      onFinal.coverage().ifPresent(coverage -> near.addAll(coverage.witnesses()));
      near.addAll(added());
      List<FileChange> code = change.code();
      onFinal.passing().stream()
          .filter(test -> code.stream().anyMatch(file -> TestNames.isNamedAfter(test, file.path())))
          .forEach(near::add);
      near.retainAll(onFinal.passing());
      return near;
    }

    Focus focus(Collection<String> tests) {
      return Focus.on(
          tests, Stream.concat(onBase().stream(), Stream.of(onFinal)).toArray(Run[]::new));
    }
  }

  private final Subject subject;
  private final List<Suite> results;
  private final Function<Gate, Optional<Run>> baselines;
  private final Map<String, List<Finding>> earlier = new HashMap<>();
  private final IgnoredEdits ignored;
  private final Set<Gate> bonded = new HashSet<>();
  private final Glob respec;
  private final Glob flagged;
  private final TestEdits testEdits;

  /** {@code baselines} runs a gate on the base, unless that has been done. */
  public Trial(
      Subject subject,
      List<Suite> results,
      Function<Gate, Optional<Run>> baselines,
      IgnoredEdits ignored) {
    this.ignored = ignored;
    this.subject = subject;
    this.results = results;
    this.baselines = baselines;
    this.respec = Glob.of(subject.terms().respec());
    this.flagged = Glob.of(subject.terms().flagged());
    this.testEdits =
        TestEdits.of(
            subject.change(),
            results.stream()
                .flatMap(
                    suite -> Stream.concat(suite.onBase().stream(), Stream.of(suite.onFinal())))
                .flatMap(Run::ran)
                .collect(Collectors.toSet()));
  }

  Subject subject() {
    return subject;
  }

  Change change() {
    return subject.change();
  }

  Scratch scratch() {
    return subject.scratch();
  }

  public IgnoredEdits ignored() {
    return ignored;
  }

  void noteBond(Gate gate) {
    bonded.add(gate);
  }

  /** Whether the gate has rejected a planted fault in this trial. */
  public boolean isBonded(Gate gate) {
    return bonded.contains(gate);
  }

  TestEdits testEdits() {
    return testEdits;
  }

  /** The blocking gates that run tests. */
  public List<Suite> suites() {
    return results.stream().filter(suite -> suite.gate().tests()).toList();
  }

  /** The other blocking gates. */
  List<Suite> linters() {
    return results.stream().filter(suite -> !suite.gate().tests()).toList();
  }

  Optional<Run> onBase(Gate gate) {
    return baselines.apply(gate);
  }

  void note(Check check, List<Finding> findings) {
    earlier.put(check.name(), findings);
  }

  List<Finding> findingsOf(String check) {
    return earlier.getOrDefault(check, List.of());
  }

  /** The changed tests and configuration that the person has not allowed to change. */
  List<FileChange> heldJudges() {
    return change().judges().stream().filter(file -> !respec.matches(file.path())).toList();
  }

  boolean isAllowed(FileChange judge) {
    return respec.matches(judge.path());
  }

  /** Whether tests changed, and the person allowed every such change beforehand. */
  boolean isRespecified() {
    return !change().judges().isEmpty() && heldJudges().isEmpty();
  }

  /** A finding that the person can lift by accepting the changed tests. */
  Finding aboutTests(Finding finding) {
    return isRespecified()
        ? Finding.waived(finding.text() + ", as --respec allows")
        : finding.waivableAs(Waivable.CHANGED_TESTS);
  }

  /** A finding that the person can lift by accepting the source in these files. */
  Finding aboutSource(Collection<String> paths, Finding finding) {
    return paths.stream().allMatch(flagged::matches)
        ? Finding.waived(finding.text() + ", as --allow-flagged allows")
        : finding.waivableAs(Waivable.FLAGGED_SOURCE);
  }

  /** Whether every suite ran and failed nothing new, so that deeper checks are worth their time. */
  boolean isSoundSoFar() {
    return !suites().isEmpty()
        && suites().stream()
            .allMatch(suite ->
                suite.onFinal().passed()
                    || (suite.onFinal().isMeasured()
                        && !suite.onFinal().broke()
                        && suite
                            .onBase()
                            .filter(base -> !suite.onFinal().rejectsMoreThan(base))
                            .isPresent()));
  }
}
