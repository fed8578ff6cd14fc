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
import java.util.function.Consumer;

/** A verified bundle as a feed. Nothing is run again, and requests have nothing to act on. */
public final class PastRun implements Feed {
  private final Records records;
  private final Conclusion conclusion;

  public PastRun(Path folder, Verification.Intact intact) {
    records = new Records(intact.chain());
    if (!(records.get(1).event() instanceof RunStarted start
        && records.get(intact.chain().size()).event() instanceof RunEnded end)) {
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
  public void subscribe(Consumer<Update> listener) {
    records.all().map(Update.Recorded::new).forEach(listener);
    listener.accept(new Update.Finished(conclusion));
  }

  @Override
  public void send(Request request) {}

  @Override
  public Records records() {
    return records;
  }

  @Override
  public String progress() {
    return "";
  }

  @Override
  public boolean isLive() {
    return false;
  }
}
