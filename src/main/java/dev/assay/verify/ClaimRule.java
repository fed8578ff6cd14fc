package dev.assay.verify;

/** Decides a claim: a record's number, its kind, and a predicate over its fields. */
public final class ClaimRule {
  /** The outcome, and in the harness's own words what was shown or why nothing was. */
  public record Ruling(ClaimOutcome outcome, String finding) {}

  private ClaimRule() {}

  /** Judges a claim that was made when the records before number {@code before} existed. */
  public static Ruling judge(Chain chain, int before, int record, String kind, String predicate) {
    try {
      Link link = cited(chain, before, record, kind);
      boolean holds = ConditionParser.parse(predicate).holds(link.data());
      // An exit code means nothing without its command: "npm test || true" exits with 0 too.
      String subject = link.data().has("subject") ? ": " + link.data().text("subject") : "";
      String where = "record " + record + " (" + kind + subject + ")";
      return holds
          ? new Ruling(ClaimOutcome.VERIFIED, predicate + " holds for " + where)
          : new Ruling(ClaimOutcome.FALSE, predicate + " does not hold for " + where);
    } catch (ClaimRefusal refusal) {
      return new Ruling(refusal.outcome(), String.valueOf(refusal.getMessage()));
    }
  }

  private static Link cited(Chain chain, int before, int record, String kind) {
    if (record < 1 || record >= before) {
      throw new ClaimRefusal(ClaimOutcome.NO_SUCH_RECORD, "there is no record " + record);
    }
    Link link = chain.get(record);
    if (!link.kind().equals(kind)) {
      throw new ClaimRefusal(
          ClaimOutcome.WRONG_KIND, "record " + record + " is " + link.kind() + ", not " + kind);
    } else if (link.by().equals("model")) {
      throw new ClaimRefusal(
          ClaimOutcome.WRONG_KIND, "record " + record + " holds the model's own words");
    }
    return link;
  }
}
