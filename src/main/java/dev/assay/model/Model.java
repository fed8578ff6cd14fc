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

  default Facts facts() {
    return Facts.NONE;
  }

  /** Asks the provider for the facts that are not known yet. */
  default void lookUp() {}

  /** The sampling that goes on the wire, in words; empty if it is left to the provider. */
  default String sampling() {
    return "";
  }

  /** What to tell the person about giving it a larger window. */
  default String windowAdvice() {
    return "";
  }

  /**
   * Asks for the next reply. A reply that did not arrive whole is never returned.
   *
   * @param messages the instructions first; cheapest when they are those of the last call, with new
   *     ones after them
   * @param watcher hears the text as it streams
   */
  ModelReplied reply(
      List<Message> messages,
      List<ToolSpec> tools,
      Consumer<String> watcher,
      Cancellation cancellation)
      throws ModelException;
}
