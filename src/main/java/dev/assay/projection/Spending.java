package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.GoalChecked;
import dev.assay.ledger.Event.HistoryCompacted;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.Usage;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the model has used. Tokens that a provider did not report are unknown, not zero. */
public final class Spending {
  private int steps;
  private long reported;
  private long besides;
  private int unreported;

  public void accept(Entry entry) {
    switch (entry.event()) {
      case ModelReplied reply -> {
        steps++;
        add(reply.usage());
      }
      case HistoryCompacted compacted
          when compacted.author() != null || compacted.usage() != null ->
          besides += add(compacted.usage());
      case GoalChecked check when !check.answer().isEmpty() -> besides += add(check.usage());
      default -> {}
    }
  }

  private long add(@Nullable Usage usage) {
    long tokens = usage == null ? 0 : usage.input() + usage.output();
    unreported += usage == null ? 1 : 0;
    reported += tokens;
    return tokens;
  }

  /** The tokens of summaries and checks, which are no steps of the conversation. */
  public long besides() {
    return besides;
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
