package dev.assay.ui;

import java.util.Optional;

/**
 * The draft, and what is going on around it.
 *
 * @param recalled how far back in history the draft is from; 0 for one that is new
 * @param unsent the new draft, while an old one is on show
 */
public record Composer(Draft draft, int recalled, Draft unsent, Optional<Selector> selector) {
  static final Composer EMPTY = of(Draft.EMPTY);

  static Composer of(Draft draft) {
    return new Composer(draft, 0, Draft.EMPTY, Optional.empty());
  }

  Composer with(Draft other, Optional<Selector> list) {
    return new Composer(other, recalled, unsent, list);
  }
}
