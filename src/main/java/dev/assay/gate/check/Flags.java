package dev.assay.gate.check;

import dev.assay.gate.audit.Audit;
import dev.assay.ledger.Finding;
import java.io.IOException;
import java.util.List;

/** What the audit's detectors have to say. It only advises. */
final class Flags implements Check {
  private static final int MOST_SHOWN = 20;

  @Override
  public String name() {
    return "audit";
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    return Audit.of(trial.change()).stream()
        .limit(MOST_SHOWN)
        .map(flag -> Finding.advisory(flag.describe()))
        .toList();
  }
}
