package dev.assay.agent;

import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.projection.Message;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Providers refuse a conversation in which a call and its result do not belong together. */
final class Pairing {
  private Pairing() {}

  /**
   * Returns the messages if each call has an id of its own and one result, straight after its
   * reply.
   */
  static List<Message> checked(List<Message> messages) {
    Set<String> seen = new HashSet<>();
    Set<String> open = new HashSet<>();
    for (Message message : messages) {
      boolean fits =
          message instanceof Message.Result result ? open.remove(result.call()) : open.isEmpty();
      if (message instanceof Message.Assistant(ModelReplied reply)) {
        for (Call call : reply.calls()) {
          fits &= seen.add(call.id()) && open.add(call.id());
        }
      }
      if (!fits) {
        throw new IllegalStateException("A call and its result are out of step");
      }
    }
    if (!open.isEmpty()) {
      throw new IllegalStateException("Calls have no result: " + open);
    }
    return messages;
  }
}
