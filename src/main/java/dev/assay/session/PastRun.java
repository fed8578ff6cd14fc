package dev.assay.session;

import dev.assay.bundle.Bundle;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Records;
import dev.assay.verify.DamageException;
import dev.assay.verify.Verification;
import java.nio.file.Path;
import java.util.Optional;

/** A verified bundle as a feed. Nothing is run again, and requests have nothing to act on. */
public final class PastRun implements Feed {
  private final Records records;
  private final Conclusion conclusion;
  private final int size;
  private int next;

  public PastRun(Path folder, Verification.Intact intact) {
    records = new Records(intact.chain());
    size = intact.chain().size();
    if (!(records.get(1).event() instanceof RunStarted start
        && records.get(size).event() instanceof RunEnded end)) {
      throw new DamageException("the ledger does not start a run");
    }
    conclusion =
        new Conclusion(
            start.run(),
            end,
            Verdicts.of(intact.decision()),
            Optional.of(Bundle.of(folder, intact)));
  }

  @Override
  public Kind kind() {
    return Kind.PAST;
  }

  @Override
  public Update take() {
    return poll().orElseGet(Update.Closed::new);
  }

  @Override
  public Optional<Update> poll() {
    int at = next;
    next = Math.min(at + 1, size + 3);
    if (at >= 1 && at <= size) {
      return Optional.of(new Update.Recorded(records.get(at)));
    }
    return Optional.ofNullable(
        at == 0
            ? new Update.Began(records)
            : at == size + 1
                ? new Update.Finished(conclusion)
                : at == size + 2 ? new Update.Closed() : null);
  }
}
