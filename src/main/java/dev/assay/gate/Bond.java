package dev.assay.gate;

import dev.assay.ledger.Finding;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Tests that passed must be able to fail: they have to reject a fault planted in the change. */
final class Bond implements Check {
  @Override
  public String name() {
    return "bond";
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    List<FileChange> breakable =
        trial.files().stream()
            .filter(
                file ->
                    !file.isDeleted()
                        && (file.changesCode()
                            || (file.role() == Role.TEST && file.after().isPresent())))
            .toList();
    if (!trial.isSoundSoFar() || breakable.isEmpty()) {
      return List.of();
    }
    Optional<Run> rejection = Planting.atStatements(trial);
    if (rejection.isEmpty() && Planting.canBeJudged(trial)) {
      rejection = Planting.inWholeFiles(trial, breakable);
    }
    if (rejection.isPresent()) {
      return List.of(
          Finding.passed(
              "Gate "
                  + rejection.get().result().gate()
                  + " rejects a planted fault (record "
                  + rejection.get().record()
                  + ")"));
    } else if (!Planting.canBeJudged(trial)) {
      return List.of(
          Finding.notMeasured(
              "The tests do not run in a scratch checkout, so no planted fault could be judged"));
    }
    return List.of(
        Finding.open(
            "The tests still pass with a broken copy of "
                + Words.some(breakable.stream().map(FileChange::path).toList()),
            trial.suites().getFirst().gate().command()));
  }
}
