package dev.assay.model;

import dev.assay.exec.Cancellation;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.projection.Message;
import java.util.List;
import java.util.function.Consumer;

/** A source of replies. Owned by the agent thread. */
public interface Model {
  /** The name as the person would give it: {@code PROVIDER:ID}. */
  String name();

  /**
   * Asks for the next reply. A reply that did not arrive whole is never returned.
   *
   * @param messages cheapest when they are those of the last call, with new ones after them
   * @param watcher hears the text as it streams
   */
  ModelReplied reply(
      List<Message> messages,
      List<ToolSpec> tools,
      Consumer<String> watcher,
      Cancellation cancellation)
      throws ModelException;
}
