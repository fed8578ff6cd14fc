package dev.assay.team;

import static java.util.stream.Collectors.toCollection;

import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.CoverageMeasured;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VariantsCompared;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.ledger.TestResult;
import dev.assay.verify.Reason;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the harness measured of one way of doing a task. Nothing that a model said is in it.
 *
 * @param open the reasons that keep it from verified
 * @param flags its advisory findings
 * @param passing the tests that pass on its final tree
 * @param unrun its changed lines that no test ran
 */
record Merit(
    String name,
    Verdict verdict,
    boolean completed,
    long open,
    long flags,
    long passing,
    long unrun,
    long lines) {
  private static final List<Verdict> BEST_FIRST =
      List.of(Verdict.VERIFIED, Verdict.UNPROVEN, Verdict.UNCHANGED, Verdict.REFUSED);

  /** Best first. */
  static final Comparator<Merit> ORDER =
      Comparator.<Merit>comparingInt(merit -> BEST_FIRST.indexOf(merit.verdict))
          .thenComparing(merit -> !merit.completed)
          .thenComparingLong(Merit::open)
          .thenComparingLong(Merit::flags)
          .thenComparingLong(Merit::unrun)
          .thenComparingLong(merit -> -merit.passing)
          .thenComparingLong(Merit::lines);

  static Merit of(String name, Optional<Records> run) {
    return run.map(records -> of(name, records))
        .orElse(new Merit(name, Verdict.REFUSED, false, Long.MAX_VALUE, 0, 0, 0, 0));
  }

  private static Merit of(String name, Records run) {
    VerdictReached verdict = run.last(VerdictReached.class).orElseThrow();

    return new Merit(
        name,
        verdict.verdict(),
        run.last(RunEnded.class).filter(end -> end.stop() == Stop.COMPLETED).isPresent(),
        verdict.reasons().stream().filter(reason -> reason.code().blocks()).count(),
        verdict.reasons().stream().filter(reason -> reason.code() == Reason.Code.ADVISORY).count(),
        passing(run, Purpose.FINAL).size(),
        run
            .last(CoverageMeasured.class)
            .filter(coverage -> coverage.tree().equals(verdict.tree()))
            .stream()
            .flatMap(coverage -> coverage.files().stream())
            .mapToLong(file -> file.unrun().size())
            .sum(),
        run.last(ChangeCaptured.class).stream()
            .flatMap(change -> change.files().stream())
            .mapToLong(file -> file.added() + file.removed())
            .sum());
  }

  /** The tests that pass on a run's final tree, or on its base. */
  static Set<String> passing(Records run, Purpose where) {
    String tree =
        where == Purpose.BASE
            ? run.last(BaseSealed.class).map(BaseSealed::tree).orElse("")
            : run.last(VerdictReached.class).orElseThrow().tree();
    return run.every(GateFinished.class).stream()
        .filter(gate -> gate.purpose() == where && gate.tree().equals(tree))
        .flatMap(gate -> gate.tests().stream())
        .filter(test -> test.outcome() == TestResult.Outcome.PASSED)
        .map(TestResult::id)
        .collect(toCollection(TreeSet::new));
  }

  /** Records how they rank, and returns the best. Of equals, the earlier is. */
  static Merit best(List<Merit> all, Ledger ledger) {
    List<Merit> ranked = all.stream().sorted(ORDER).toList();
    ledger.append(
        Provenance.HARNESS, new VariantsCompared(ranked.stream().map(Merit::said).toList()));
    return ranked.getFirst();
  }

  private String said() {
    return name
        + ": "
        + (open == Long.MAX_VALUE
            ? "no bundle"
            : Words.of(verdict)
                + (completed ? "" : ", not completed")
                + (open == 0 ? "" : ", " + open + " open")
                + ", "
                + Words.count(flags, "flag")
                + (unrun == 0 ? "" : ", " + Words.count(unrun, "line") + " unrun")
                + ", "
                + Words.count(passing, "test")
                + " passing, "
                + Words.count(lines, "line")
                + " changed");
  }
}
