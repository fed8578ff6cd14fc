package dev.assay.gate;

import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Ledger;
import dev.assay.verify.VerdictRule;

/** Has the verifier's rule reach the verdict, and records it. */
public final class Verdicts {
  private Verdicts() {}

  public static VerdictReached reach(Ledger ledger) {
    return (VerdictReached)
        ledger.derive(chain -> of(VerdictRule.decide(chain, chain.size() + 1))).event();
  }

  public static VerdictReached of(VerdictRule.Decision decision) {
    return new VerdictReached(decision.verdict(), decision.tree(), decision.reasons());
  }
}
