package dev.assay.gate.change;

/** What a file is to the ratchet. */
public enum Role {
  CONFIG,
  TEST,
  SOURCE,
  OTHER;

  /** Whether it has a say in what the gates ask for. */
  public boolean judges() {
    return this == CONFIG || this == TEST;
  }
}
