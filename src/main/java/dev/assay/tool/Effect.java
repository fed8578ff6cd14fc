package dev.assay.tool;

/** What a tool can do to the world, which decides who has to approve it. */
public enum Effect {
  /** Only adds to the ledger, or talks to the person. */
  NONE,
  READ,
  WRITE,
  SHELL
}
