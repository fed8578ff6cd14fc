package dev.assay.session;

import dev.assay.ledger.Event.RunEnded;

/** What a session does on its thread, with the processes and folders that this needs. */
public interface Work {
  /** Works until there is a verdict on record, and says why it stopped. */
  RunEnded run();

  /** Ends the gate commands that are running. Any thread may call it. */
  void skip();

  /** After {@link #run} has thrown: stops everything, and records the workspace as it was left. */
  void abandon();

  /** Ends its threads and processes, so that nothing can be recorded after it. */
  void release();
}
