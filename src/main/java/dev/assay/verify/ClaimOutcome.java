package dev.assay.verify;

/** What the harness made of a claim: verified, or the named reason why not. */
public enum ClaimOutcome {
  VERIFIED,
  NO_SUCH_RECORD,
  WRONG_KIND,
  UNPARSEABLE,
  NO_SUCH_FIELD,
  WRONG_TYPE,
  FALSE,
  READS_NOTHING
}
