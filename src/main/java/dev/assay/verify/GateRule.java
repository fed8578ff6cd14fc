package dev.assay.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** What the runs of one gate, on the base and on the final tree, say about a change. */
final class GateRule {
  private final Fields gate;
  private final Optional<GateRun> base;
  private final Set<String> waived;
  private final List<Reason> reasons = new ArrayList<>();

  private GateRule(Fields gate, Optional<GateRun> base, Set<String> waived) {
    this.gate = gate;
    this.base = base.filter(run -> run.status().measured());
    this.waived = waived;
  }

  /**
   * Weighs a gate.
   *
   * @param finals its runs on the final tree, oldest first; at least one
   * @param waived the tests whose failure on the base the person has accepted
   * @param unchanged whether the final tree is the base, so that only a waiver makes a failure old
   */
  static List<Reason> reasons(
      Fields gate,
      Optional<GateRun> base,
      List<GateRun> finals,
      Set<String> waived,
      boolean unchanged) {
    GateRun last = finals.get(finals.size() - 1);
    GateRule rule =
        new GateRule(
            gate,
            unchanged ? Optional.of(last).filter(run -> waived.containsAll(run.failures())) : base,
            waived);
    Set<String> flaky = rule.flaky(finals.stream().filter(run -> run.status().measured()).toList());
    switch (last.status()) {
      case PASSED -> rule.add(Reason.Code.PASSED, last, "holds: " + last.summary());
      case FAILED -> rule.failed(last, flaky);
      case TIMED_OUT, NOT_RUN ->
          rule.add(Reason.Code.NOT_RUN, last, "gave no result: " + last.summary());
    }
    return rule.reasons;
  }

  /** A retry that passes does not erase the run that failed. */
  private Set<String> flaky(List<GateRun> runs) {
    Set<String> flaky = new TreeSet<>();
    for (GateRun failing : runs) {
      for (GateRun other : runs) {
        Set<String> both = new TreeSet<>(failing.failures());
        if (other.status() != GateStatus.PASSED || !failing.failed().isEmpty()) {
          both.retainAll(other.passed());
        }
        // Two tests that share a name can fail and pass within one run.
        both.removeAll(other.failed());
        if (flaky.addAll(both)) {
          add(
              Reason.Code.FLAKY,
              failing,
              "is flaky: "
                  + Words.some(both)
                  + " failed in record "
                  + failing.seq()
                  + " and passed in record "
                  + other.seq()
                  + " on the same tree");
        }
      }
    }
    return flaky;
  }

  private void failed(GateRun run, Set<String> flaky) {
    if (run.failed().isEmpty()) {
      if (base.filter(old -> old.status() == GateStatus.FAILED && old.failed().isEmpty())
          .isPresent()) {
        // A suite that gets no test to run can never stand behind a change.
        boolean accepted = !gate.flag("tests") && waived.containsAll(run.failures());
        add(
            accepted ? Reason.Code.WAIVED : Reason.Code.OLD_FAILURE,
            run,
            "fails, as it did on the base: " + run.summary());
      } else {
        add(Reason.Code.NEW_FAILURE, run, "fails: " + run.summary());
      }
      return;
    }
    Set<String> old = base.map(GateRun::failed).orElse(Set.of());
    String newly = base.isPresent() ? "newly fails" : "fails";
    name(Reason.Code.NEW_FAILURE, run, newly, id -> !old.contains(id) && !flaky.contains(id));
    name(
        Reason.Code.OLD_FAILURE,
        run,
        "still fails, as on the base",
        id -> old.contains(id) && !waived.contains(id));
    name(
        Reason.Code.WAIVED,
        run,
        "fails as on the base, which the person accepted",
        id -> old.contains(id) && waived.contains(id));
  }

  private void name(Reason.Code code, GateRun run, String what, Predicate<String> which) {
    List<String> tests = run.failed().stream().filter(which).toList();
    if (!tests.isEmpty()) {
      add(code, run, what + ": " + Words.some(tests));
    }
  }

  private void add(Reason.Code code, GateRun run, String text) {
    boolean advisory = code.blocks() && !gate.flag("blocking");
    reasons.add(
        new Reason(
            advisory ? Reason.Code.ADVISORY : code,
            "Gate " + run.gate() + " " + text,
            run.seq(),
            gate.text("command")));
  }
}
