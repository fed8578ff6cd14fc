package dev.assay.model;

import static java.util.Objects.requireNonNullElse;

import dev.assay.ledger.Usage;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * Dollars for a million tokens.
 *
 * @param upTo the largest request that it holds for
 */
public record Price(double input, double output, double cached, double cacheWrite, int upTo) {
  static final Price FREE = new Price(0, 0, 0, 0, Integer.MAX_VALUE);

  /** Billionths of a dollar; nothing past the size that the price is known for. */
  public Optional<Long> of(Usage usage) {
    long read = requireNonNullElse(usage.cached(), 0L);
    long written = requireNonNullElse(usage.cacheWritten(), 0L);
    double fresh = (double) Math.max(0, usage.input() - read - written);
    return Optional.of(
            Math.round(
                1000
                    * (fresh * input
                        + (double) read * cached
                        + (double) written * cacheWrite
                        + (double) usage.output() * output)))
        .filter(_ -> usage.input() <= upTo);
  }

  public boolean costsNothing() {
    return input == 0 && output == 0;
  }

  String describe() {
    return costsNothing() ? "free" : "$" + plain(input) + " in, $" + plain(output) + " out";
  }

  private static String plain(double dollars) {
    return BigDecimal.valueOf(dollars)
        .setScale(3, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }
}
