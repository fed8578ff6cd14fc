package dev.assay.session;

import dev.assay.ledger.Entry;

/** What a front end hears from a run. */
public sealed interface Update {
  /** The ledger has a new record. */
  record Recorded(Entry entry) implements Update {}

  /** {@link Feed#progress} has changed. It is not said again until that has been read. */
  record Progressed() implements Update {}

  /** The last update. */
  record Finished(Conclusion conclusion) implements Update {}
}
