package dev.assay.gate.check;

import dev.assay.gate.Terms;
import dev.assay.gate.run.Run;
import dev.assay.gate.run.SkippedException;
import dev.assay.ledger.Event.CheckFinished;
import dev.assay.ledger.Event.CoverageMeasured;
import dev.assay.ledger.FileCoverage;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** The checks that every change goes through. */
public final class Ratchet {
  private Ratchet() {}

  public static List<Check> checks(Terms terms) {
    List<Check> checks =
        new ArrayList<>(
            List.of(
                new Baseline(),
                new Numbers(),
                new Restoration(),
                new Strength(),
                new Fitted(),
                new Exercise(),
                new Bond(),
                new Secrets(),
                new Placeholders(),
                new Scope(),
                new Flags()));
    // First, since an oracle that rejects mutants has run the change.
    terms.submission().ifPresent(submission -> checks.addFirst(new Oracle(submission.oracle())));
    return checks;
  }

  /** Does now, beside the final gates, the work that will be wanted if they pass. */
  public static void anticipate(List<Check> checks, Subject subject, Map<Gate, Run> baselines)
      throws IOException {
    SequencedMap<Gate, Run> sociable = new LinkedHashMap<>(baselines);
    sociable.keySet().removeIf(Gate::alone);
    try {
      for (Check check : checks) {
        check.anticipate(subject, sociable);
      }
    } catch (SkippedException _) {
      // The check that wants the run is told so.
    }
  }

  /** Runs the checks and records what each has to say. */
  public static void run(List<Check> checks, Trial trial, Ledger ledger) throws IOException {
    String tree = trial.subject().tree();
    List<FileCoverage> coverage = ChangedLines.onFinal(trial);
    if (!coverage.isEmpty()) {
      ledger.append(Provenance.HARNESS, new CoverageMeasured(tree, coverage));
    }
    for (Check check : checks) {
      List<Finding> findings;
      try {
        findings = check.examine(trial);
      } catch (SkippedException _) {
        findings =
            List.of(Finding.forPerson("The person skipped the " + check.name() + " check", ""));
      }
      trial.note(check, findings);
      ledger.append(Provenance.HARNESS, new CheckFinished(check.name(), tree, findings));
    }
  }
}
