package dev.assay.verify;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The result of checking a bundle. Intact, signed by whom, and green are separate answers. */
public sealed interface Verification {
  /** The answers as lines for a person. */
  List<String> lines();

  /**
   * Every file, record, claim and verdict is as the signer left it.
   *
   * @param verifierDigest of the bundle's own {@code verify.jar}, which was hashed and never run
   */
  record Intact(
      Chain chain,
      String signer,
      String verifierDigest,
      VerdictRule.Decision decision,
      List<ClaimOutcome> claims)
      implements Verification {
    @Override
    public List<String> lines() {
      int verified = Collections.frequency(claims, ClaimOutcome.VERIFIED);
      List<String> lines = new ArrayList<>();
      lines.add("intact: yes, " + Words.count(chain.size(), "record"));
      lines.add("signer: " + signer);
      long workers =
          chain.find("worker.ended", chain.size()).stream()
              .filter(seq -> chain.get(seq).data().has("head"))
              .count();
      if (workers > 0) {
        lines.add("workers: " + workers + ", each with an intact bundle of its own");
      }
      lines.add("claims: " + verified + " verified, " + (claims.size() - verified) + " refused");
      lines.add("verdict: " + Words.of(decision.verdict()));
      for (Reason reason : decision.reasons()) {
        lines.add(
            "  "
                + Words.spoken(reason.code())
                + ": "
                + reason.text()
                + " [record "
                + reason.record()
                + "]");
      }
      return lines;
    }
  }

  /** It says that it is in a later format, so nothing in it was checked. */
  record Newer(int format) implements Verification {
    public String problem() {
      return Chain.FORMAT.objection(format, "the bundle");
    }

    @Override
    public List<String> lines() {
      return List.of("intact: not known, " + problem());
    }
  }

  /** Something does not match, so nothing in the bundle counts. */
  record Damaged(String problem) implements Verification {
    @Override
    public List<String> lines() {
      return List.of("intact: no, the bundle is damaged: " + problem);
    }
  }
}
