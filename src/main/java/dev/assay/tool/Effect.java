package dev.assay.tool;

/** What a tool can do to the world, which decides who has to approve it. */
public enum Effect {
  /** Only adds to the ledger, or talks to the person. */
  NONE,
  READ,
  WRITE,
  SHELL,
  /** Asks something of the web or of a server, and changes nothing. */
  FETCH,
  /** Has a server act, which no sandbox holds. */
  OUTSIDE
}
