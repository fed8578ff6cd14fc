package dev.assay.verify;

/** What the evidence says of a change. Only {@link #VERIFIED} is green. */
public enum Verdict {
  UNCHANGED,
  REFUSED,
  VERIFIED,
  UNPROVEN
}
