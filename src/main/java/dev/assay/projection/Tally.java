package dev.assay.projection;

import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Usage;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The tokens and cost of some replies. What a provider did not report is unknown, not zero. */
public record Tally(int replies, long tokens, int uncounted, long nanodollars, int unpriced) {
  public static final Tally NONE = new Tally(0, 0, 0, 0, 0);

  public static Tally of(@Nullable Usage usage) {
    if (usage == null) {
      return new Tally(1, 0, 1, 0, 1);
    }
    Long cost = usage.nanodollars();
    return new Tally(
        1, usage.input() + usage.output(), 0, cost == null ? 0 : cost, cost == null ? 1 : 0);
  }

  /** All that a worker used, as its parent recorded it. */
  public static Tally of(WorkerEnded worker) {
    Tally one = worker.steps() == 0 ? NONE : of(worker.usage());
    return new Tally(worker.steps(), one.tokens, one.uncounted, one.nanodollars, one.unpriced);
  }

  /** For a parent's record. What is known only in part is left out. */
  public @Nullable Usage asUsage() {
    return uncounted > 0
        ? null
        : new Usage(tokens, 0, null, null, unpriced > 0 ? null : nanodollars);
  }

  public Tally plus(Tally other) {
    return new Tally(
        replies + other.replies,
        tokens + other.tokens,
        uncounted + other.uncounted,
        nanodollars + other.nanodollars,
        unpriced + other.unpriced);
  }

  public String tokensSaid() {
    return said(String.format(Locale.ROOT, "%,d", tokens), tokens, uncounted);
  }

  public String costSaid() {
    return said(dollars(nanodollars), nanodollars, unpriced);
  }

  private static String said(String known, long amount, int unknown) {
    return unknown == 0 ? known : amount == 0 ? "unknown" : "over " + known;
  }

  /** Small sums keep two digits that are not zero, so that none reads as nothing. */
  public static String dollars(long nanodollars) {
    BigDecimal sum = BigDecimal.valueOf(nanodollars, 9);
    return "$"
        + (nanodollars == 0 || nanodollars >= 100_000_000
                ? sum.setScale(2, RoundingMode.HALF_UP)
                : sum.round(new MathContext(2)))
            .toPlainString();
  }

  public static long nanodollars(String dollars) {
    return new BigDecimal(dollars).movePointRight(9).longValue();
  }

  public String describe() {
    return "tokens "
        + tokensSaid()
        + ", cost "
        + costSaid()
        + ", in "
        + (replies == 1 ? "1 reply" : replies + " replies");
  }
}
