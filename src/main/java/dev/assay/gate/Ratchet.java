package dev.assay.gate;

import java.util.List;

/** The checks that every change goes through. */
final class Ratchet {
  private Ratchet() {}

  static List<Check> checks() {
    return List.of(new Baseline(), new Numbers(), new Restoration(), new Exercise(), new Bond());
  }
}
