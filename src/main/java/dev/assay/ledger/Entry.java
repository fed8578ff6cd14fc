package dev.assay.ledger;

import java.time.Instant;

/** An event as the ledger holds it: scrubbed, numbered from 1 and timed. */
public record Entry(int seq, Instant time, Provenance by, Event event) {
  public String kind() {
    return Codec.kindOf(event.getClass());
  }
}
