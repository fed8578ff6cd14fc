package dev.assay.session;

import dev.assay.config.UsageException;
import dev.assay.ledger.Records;
import dev.assay.verify.DamageException;
import dev.assay.verify.Verification;
import dev.assay.verify.Verifier;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A session as the state folder has it.
 *
 * @param ended its runs that ended and verify, oldest first
 * @param gaps what of it could not be had, to be told to the person
 */
public record Recollection(List<Ended> ended, List<String> gaps) {
  /** A run with its bundle. */
  public record Ended(StoredRun run, Records records, Conclusion conclusion) {}

  /**
   * Follows the runs back from {@code last}, which is left out if it was cut off. Throws if that
   * one is damaged.
   */
  static Recollection of(RunStore store, StoredRun last) throws IOException {
    Deque<Ended> ended = new ArrayDeque<>();
    if (last.isSigned()) {
      ended.add(verified(last));
    }
    Set<String> seen = new HashSet<>(Set.of(last.name()));
    String previous =
        (last.isSigned() ? ended.getFirst().records() : last.read()).start().previous();
    while (previous != null && seen.add(previous)) {
      try {
        ended.addFirst(
            verified(store.find(previous).orElseThrow(() -> new DamageException("it is gone"))));
      } catch (DamageException e) {
        return new Recollection(
            List.copyOf(ended),
            List.of(
                "The session's run "
                    + previous
                    + " and those before it are left out: "
                    + e.getMessage()));
      }
      previous = ended.getFirst().records().start().previous();
    }
    return new Recollection(List.copyOf(ended), List.of());
  }

  private static Ended verified(StoredRun run) {
    return switch (Verifier.verify(run.folder())) {
      case Verification.Damaged damaged -> throw new DamageException(damaged.problem());
      case Verification.Newer newer -> throw new UsageException(newer.problem());
      case Verification.Intact intact -> {
        PastRun past = PastRun.of(run.folder(), intact);
        yield new Ended(run, past.records(), past.conclusion());
      }
    };
  }
}
