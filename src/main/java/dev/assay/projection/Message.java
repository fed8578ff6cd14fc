package dev.assay.projection;

import dev.assay.ledger.Event.ImageAttached;
import dev.assay.ledger.Event.ModelReplied;
import java.util.List;

/** One item of what the model is sent, apart from any wire format. */
public sealed interface Message {
  /** The standing instructions. There is one, and it comes first. */
  record Instructions(String text) implements Message {}

  /** The task, or the harness's feedback. */
  record User(String text, List<ImageAttached> images) implements Message {
    public User(String text) {
      this(text, List.of());
    }
  }

  /** An earlier reply. */
  record Assistant(ModelReplied reply) implements Message {}

  /** What came of a call. */
  record Result(String call, String text) implements Message {}
}
