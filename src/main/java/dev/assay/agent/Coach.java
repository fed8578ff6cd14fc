package dev.assay.agent;

import dev.assay.ledger.Records;
import dev.assay.signal.Assessment;
import java.util.Optional;

/**
 * Holds a benchmark run's signals up to the model as it tries to stop. Other runs hear nothing of
 * it.
 */
public record Coach(Records run, boolean reminds) {
  /** What has to be done before the model may stop, and else what it would do well to. */
  record Advice(Optional<String> shortfall, Optional<String> reminder) {}

  Advice advise() {
    Optional<Assessment> assessment = Assessment.ifBenchmark(run);
    return new Advice(
        assessment.flatMap(Assessment::shortfall),
        assessment.filter(_ -> reminds).flatMap(Assessment::reminder));
  }
}
