package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.Usage;
import java.util.Locale;

/** What the model has used. Tokens that a provider did not report are unknown, not zero. */
public final class Spending {
  private int steps;
  private long reported;
  private int unreported;

  public void accept(Entry entry) {
    if (entry.event() instanceof ModelReplied reply) {
      steps++;
      Usage usage = reply.usage();
      if (usage == null) {
        unreported++;
      } else {
        reported += usage.input() + usage.output();
      }
    }
  }

  public int steps() {
    return steps;
  }

  public String tokens() {
    if (unreported == 0) {
      return String.format(Locale.ROOT, "%,d", reported);
    }
    return reported == 0 ? "unknown" : String.format(Locale.ROOT, "over %,d", reported);
  }
}
