package dev.assay.model;

import dev.assay.config.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a model. Whatever is not known is absent.
 *
 * @param reasons whether it thinks before it answers, and so takes an effort and no sampling
 * @param hangs whether it is known to accept a request and never answer
 */
public record Facts(
    @Nullable Integer window,
    @Nullable Integer longestReply,
    @Nullable Price price,
    @Nullable Boolean reasons,
    @Nullable Boolean hangs) {
  static final Facts NONE = new Facts(null, null, null, null, null);

  private static final List<String> KEYS =
      List.of(
          "window",
          "longest_reply",
          "input",
          "output",
          "cached",
          "cache_write",
          "priced_up_to",
          "reasons",
          "hangs");

  /** From an entry of {@code models.toml}, or of the person's {@code [models]}. */
  static Facts from(Table entry) {
    entry.only(KEYS);
    Price price = null;
    if (entry.has("input") || entry.has("output")) {
      double input = entry.amount("input");
      price =
          new Price(
              input,
              entry.amount("output"),
              entry.has("cached") ? entry.amount("cached") : input,
              entry.has("cache_write") ? entry.amount("cache_write") : input,
              entry.count("priced_up_to", Integer.MAX_VALUE));
    }
    return new Facts(
        entry.has("window") ? entry.count("window", 0) : null,
        entry.has("longest_reply") ? entry.count("longest_reply", 0) : null,
        price,
        entry.has("reasons") ? entry.flag("reasons", false) : null,
        entry.has("hangs") ? entry.flag("hangs", false) : null);
  }

  /** These, and for what they leave open, the {@code weaker}. */
  Facts over(Facts weaker) {
    return new Facts(
        window == null ? weaker.window : window,
        longestReply == null ? weaker.longestReply : longestReply,
        price == null ? weaker.price : price,
        reasons == null ? weaker.reasons : reasons,
        hangs == null ? weaker.hangs : hangs);
  }

  boolean doesReason() {
    return Boolean.TRUE.equals(reasons);
  }

  public boolean doesHang() {
    return Boolean.TRUE.equals(hangs);
  }

  boolean costsNothing() {
    return price != null && price.costsNothing();
  }

  public String describe() {
    return (window == null ? "window unknown" : window / 1000 + "k window")
        + ", "
        + (price == null ? "price unknown" : price.describe())
        + (doesHang() ? ", known to hang" : "");
  }
}
