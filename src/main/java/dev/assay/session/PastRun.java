package dev.assay.session;

import dev.assay.bundle.Bundle;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.signal.Assessment;
import dev.assay.verify.Chain;
import dev.assay.verify.Verdict;
import dev.assay.verify.Verification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A stored run as a feed. Nothing is run again, and requests have nothing to act on. */
public final class PastRun implements Feed {
  private final Records records;
  private final Conclusion conclusion;
  private int next;

  private PastRun(Records records, RunEnded end, VerdictReached verdict, Optional<Bundle> bundle) {
    this.records = records;
    this.conclusion = new Conclusion(records.start(), end, verdict, bundle);
  }

  /** A bundle that has just been verified. */
  public static PastRun of(Path folder, Verification.Intact intact) {
    Records records = new Records(intact.chain());
    return new PastRun(
        records,
        records.last(RunEnded.class).orElseThrow(),
        Verdicts.of(intact.decision()),
        Optional.of(Bundle.of(folder, intact)));
  }

  /** A run that has no bundle yet. Whatever it has recorded, nothing of it is verified. */
  public static PastRun asItStands(StoredRun run) throws IOException {
    Chain chain = Chain.readWholeRecords(run.folder());
    long lost = Files.size(run.folder().resolve(Chain.FILE)) - chain.length();
    String state =
        run.isRunning()
            ? "the run is still going"
            : "the run was cut off"
                + (lost > 0
                    ? " while writing record " + (chain.size() + 1) + ", which is lost"
                    : "")
                + "; to go on: assay resume "
                + run.name();
    return new PastRun(
        new Records(chain),
        new RunEnded(Stop.UNFINISHED, state),
        new VerdictReached(Verdict.UNPROVEN, "", List.of()),
        Optional.empty());
  }

  public Records records() {
    return records;
  }

  public Conclusion conclusion() {
    return conclusion;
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
    int size = records.size();
    int at = next;
    next = Math.min(at + 1, size + 4);
    if (at >= 1 && at <= size) {
      return Optional.of(new Update.Recorded(records.get(at)));
    } else if (at == size + 1) {
      return Assessment.ifBenchmark(records)
          .<Update>map(signals -> new Update.Told(signals.page(false)))
          .or(this::poll);
    }
    return Optional.ofNullable(
        at == 0
            ? new Update.Began(records)
            : at == size + 2
                ? new Update.Finished(conclusion)
                : at == size + 3 ? new Update.Closed() : null);
  }
}
