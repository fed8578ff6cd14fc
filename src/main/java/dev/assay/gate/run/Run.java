package dev.assay.gate.run;

import static java.util.stream.Collectors.toCollection;

import dev.assay.gate.report.Coverage;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.TestResult;
import dev.assay.verify.GateStatus;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One recorded run of a gate. It does not change. */
public final class Run {
  private final int record;
  private final GateFinished result;
  private final Optional<Coverage> coverage;
  private final Focus focus;
  private final Set<String> failing;
  private final Set<String> passing;
  private final Set<String> skipped;

  /** {@code coverage} is nothing if it was not measured. */
  public Run(int record, GateFinished result, Optional<Coverage> coverage, Focus focus) {
    this.record = record;
    this.result = result;
    this.coverage = coverage;
    this.focus = focus;
    this.failing = tests(result, TestResult.Outcome.FAILED, Set.of());
    this.passing = tests(result, TestResult.Outcome.PASSED, failing);
    this.skipped = tests(result, TestResult.Outcome.SKIPPED, Set.of());
  }

  private static Set<String> tests(
      GateFinished result, TestResult.Outcome outcome, Set<String> but) {
    Set<String> ids =
        result.tests().stream()
            .filter(test -> test.outcome() == outcome && !but.contains(test.id()))
            .map(TestResult::id)
            .collect(toCollection(TreeSet::new));
    return Collections.unmodifiableSet(ids);
  }

  public int record() {
    return record;
  }

  /** How a finding points at this run. */
  public String cited() {
    return " (record " + record + ")";
  }

  public GateFinished result() {
    return result;
  }

  public Optional<Coverage> coverage() {
    return coverage;
  }

  /** The tests that it was asked to run. */
  public Focus focus() {
    return focus;
  }

  public boolean isMeasured() {
    return result.status().measured();
  }

  public boolean wasSkipped() {
    return result.summary().equals(GateRunner.SKIPPED);
  }

  public boolean passed() {
    return result.status() == GateStatus.PASSED;
  }

  public Set<String> failing() {
    return failing;
  }

  /** The tests that passed, and did not also fail under the same name. */
  public Set<String> passing() {
    return passing;
  }

  public Set<String> skipped() {
    return skipped;
  }

  public boolean ran(String id) {
    return passing.contains(id) || failing.contains(id);
  }

  /** The tests that passed or failed. */
  public Stream<String> ran() {
    return Stream.concat(failing.stream(), passing.stream());
  }

  public long count(TestResult.Outcome outcome) {
    return result.tests().stream().filter(test -> test.outcome() == outcome).count();
  }

  public long executed() {
    return result.tests().size() - count(TestResult.Outcome.SKIPPED);
  }

  /** Whether it failed and no test did, as when the code does not build. */
  public boolean broke() {
    return result.status() == GateStatus.FAILED && failing.isEmpty();
  }

  /** Whether what it lacks is missing from the tree, and was not merely never reached. */
  public boolean ranToItsEnd() {
    return !broke() && !wasSkipped() && result.status() != GateStatus.TIMED_OUT;
  }

  /** What failed: its tests, or where none did, the gate as a whole. */
  public Set<String> failures() {
    return broke() ? Set.of("gate " + result.gate()) : failing;
  }

  /**
   * Whether this run objects to something that {@code control} did not. A few tests that all pass
   * do not, even if their run then fails for covering too little.
   */
  public boolean rejectsMoreThan(Run control) {
    return result.status() == GateStatus.FAILED
        && (focus.isAll() || !broke() || !passing.containsAll(focus.wanted()))
        && (control.passed()
            || !control.failing.containsAll(failing)
            || (broke() && !control.broke()));
  }
}
