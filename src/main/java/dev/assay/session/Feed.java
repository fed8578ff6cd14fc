package dev.assay.session;

import dev.assay.ledger.Records;
import java.util.function.Consumer;

/** A run as front ends see it, live or past. Safe for any thread. */
public interface Feed {
  /** Tells the listener of everything so far and then of what follows. It must not block. */
  void subscribe(Consumer<Update> listener);

  void send(Request request);

  Records records();

  /** The end of the text that is streaming now. It is no record, and no verdict reads it. */
  String progress();

  /** Whether the run is happening now, as against being read from a bundle. */
  boolean isLive();
}
