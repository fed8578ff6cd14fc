package dev.assay.gate;

import dev.assay.ledger.Finding;
import java.util.List;

/** Says where there is no baseline, since no failure there can count as old. */
final class Baseline implements Check {
  @Override
  public String name() {
    return "baseline";
  }

  @Override
  public List<Finding> examine(Trial trial) {
    return trial.suites().stream()
        .filter(suite -> suite.onBase().isEmpty())
        .map(
            suite ->
                Finding.notMeasured(
                    "Gate "
                        + suite.gate().name()
                        + " gave no result on the base, so no failure counts as old"))
        .toList();
  }
}
