package dev.assay.gate;

/** What a file is to the ratchet. */
enum Role {
  CONFIG,
  TEST,
  SOURCE,
  OTHER;

  /** Whether it has a say in what the tests ask for. */
  boolean judges() {
    return this == CONFIG || this == TEST;
  }
}
