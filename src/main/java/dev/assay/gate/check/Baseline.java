package dev.assay.gate.check;

import dev.assay.gate.run.Run;
import dev.assay.ledger.Finding;
import java.util.ArrayList;
import java.util.List;

/** Says where there is no baseline, since no failure there can count as old. */
final class Baseline implements Check {
  @Override
  public String name() {
    return "baseline";
  }

  @Override
  public List<Finding> examine(Trial trial) {
    List<Finding> findings = new ArrayList<>();
    for (Trial.Suite suite : trial.suites()) {
      if (suite.tried().filter(Run::wasSkipped).isPresent()) {
        findings.add(
            Finding.forPerson(
                "The person skipped gate " + suite.gate().name() + " on the base", ""));
      } else if (suite.onBase().isEmpty()) {
        findings.add(
            Finding.notMeasured(
                "Gate "
                    + suite.gate().name()
                    + " gave no result on the base, so no failure counts as old"));
      }
    }
    return findings;
  }
}
