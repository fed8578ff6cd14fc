package dev.assay.gate;

import dev.assay.gate.report.Coverage;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.TestResult;
import dev.assay.verify.GateStatus;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * One recorded run of a gate.
 *
 * @param coverage nothing if it was not measured
 */
record Run(int record, GateFinished result, Optional<Coverage> coverage) {
  boolean isMeasured() {
    return result.status().measured();
  }

  boolean passed() {
    return result.status() == GateStatus.PASSED;
  }

  Set<String> tests(TestResult.Outcome outcome) {
    return result.tests().stream()
        .filter(test -> test.outcome() == outcome)
        .map(TestResult::id)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  Set<String> failing() {
    return tests(TestResult.Outcome.FAILED);
  }

  /** The tests that passed, and did not also fail under the same name. */
  Set<String> passing() {
    Set<String> passing = tests(TestResult.Outcome.PASSED);
    passing.removeAll(failing());
    return passing;
  }

  long count(TestResult.Outcome outcome) {
    return result.tests().stream().filter(test -> test.outcome() == outcome).count();
  }

  long executed() {
    return result.tests().size() - count(TestResult.Outcome.SKIPPED);
  }

  /** Whether it failed before any test could report, as when the code does not build. */
  boolean broke() {
    return result.status() == GateStatus.FAILED && failing().isEmpty();
  }

  /** Whether this run objects to something that {@code control} did not. */
  boolean rejectsMoreThan(Run control) {
    return result.status() == GateStatus.FAILED
        && (control.passed()
            || !control.failing().containsAll(failing())
            || (broke() && !control.broke()));
  }
}
