package dev.assay.ledger;

/** Why a gate ran. The verdict rule reads {@code BASE} and {@code FINAL}, which run every test. */
public enum Purpose {
  BASE,
  FINAL,
  /** The new source under the base's tests and configuration. */
  RESTORED,
  /** The final tree with a fault planted in it. */
  PLANTED,
  /** The final tree again, in a scratch checkout. */
  CONTROL,
  /** The base's source, for its coverage or under the new tests. */
  OLD_SOURCE,
  /** The work so far, to see whether a test fails before the source may change. */
  TESTS_FIRST,
  /** The final tree with one small change to what it does. */
  MUTANT
}
