package dev.assay.agent;

import dev.assay.config.Resources;
import dev.assay.exec.Cancellation;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.RequestFailed;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.model.Model;
import dev.assay.model.ModelException;
import dev.assay.projection.Message;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Puts one question to a model that knows nothing of the conversation and has no tools. */
record Aside(
    Supplier<Model> models, Predicate<Model> mayAsk, Ledger ledger, Cancellation cancellation) {
  /** The whole answer; nothing, with the failure on record, if there is none. */
  Optional<ModelReplied> ask(String instructions, String question) {
    Model model = models.get();
    if (!mayAsk.test(model)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
              model.reply(
                  List.of(
                      new Message.Instructions(Resources.text(Aside.class, instructions)),
                      new Message.User(question)),
                  List.of(),
                  _ -> {},
                  cancellation))
          .filter(reply -> !reply.cut());
    } catch (ModelException e) {
      e.lost().ifPresent(lost -> ledger.append(Provenance.HARNESS, lost));
      ledger.append(Provenance.HARNESS, new RequestFailed(String.valueOf(e.getMessage()), null));
      return Optional.empty();
    }
  }
}
