package dev.assay.session;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Records;
import dev.assay.projection.Page;
import java.util.Optional;

/** What a front end hears. */
public sealed interface Update {
  /** A run began, whose records follow. */
  record Began(Records records) implements Update {}

  /**
   * A run from before, with its first {@code size} records. Unless it has {@code ended}, more
   * follow.
   */
  record Recalled(Records records, int size, Optional<Conclusion> ended) implements Update {}

  /** The ledger has a new record. */
  record Recorded(Entry entry) implements Update {}

  /** Something that {@link Feed} gives on request has changed. */
  record Progressed() implements Update {}

  /** The run ended. */
  record Finished(Conclusion conclusion) implements Update {}

  /** A command has something to say. */
  record Told(Page page) implements Update {}

  /** A command wants something shown that the front end already knows. */
  record Wanted(View view) implements Update {}

  /** What a command can want shown. */
  enum View {
    DIFF,
    EVIDENCE,
    WORKERS,
    VOICE_TEST,
    EMPTY
  }

  /** A command waits for an answer, or with none, no longer does. */
  record Prompted(Optional<Prompt> prompt) implements Update {}

  /** Text that was not sent, and belongs in the composer. */
  record Returned(String text) implements Update {}

  /** The settings have changed. */
  record Reconfigured() implements Update {}

  /** All that was asked for is done, up to the submission of this number. */
  record Idle(int submitted) implements Update {}

  /** The last update. */
  record Closed() implements Update {}
}
