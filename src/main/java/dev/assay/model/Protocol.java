package dev.assay.model;

import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.projection.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One wire format. It holds no state: {@link RemoteModel} does the sending, and {@link
 * RequestBodies} the saving.
 */
interface Protocol {
  /**
   * What a request says besides its messages.
   *
   * @param tools none for a question on the side, which is to take little thought
   * @param cacheKey the same for all requests that share a beginning
   */
  record Opening(
      Vendor vendor,
      String model,
      Facts facts,
      Sampling sampling,
      String instructions,
      List<ToolSpec> tools,
      String cacheKey) {}

  /** Takes the events of one response. */
  interface Assembly {
    void accept(JsonNode event) throws ModelException;
  }

  static Optional<Protocol> named(String name) {
    return Optional.ofNullable(
        switch (name) {
          case "chat" -> new ChatCompletions();
          case "responses" -> new Responses();
          case "anthropic" -> new AnthropicMessages();
          case "gemini" -> new Gemini();
          default -> null;
        });
  }

  /** Where requests go, below the vendor's URL. It may end in a query. */
  String path(String model);

  default Map<String, String> headers(String key) {
    return key.isEmpty() ? Map.of() : Map.of("Authorization", "Bearer " + key);
  }

  /** The part of the person's sampling that the model takes. */
  Sampling accepted(Sampling wanted, Facts facts);

  /** The request with no messages yet. Its last field is the list that they go in. */
  ObjectNode opening(Opening opening);

  JsonNode user(Message.User user);

  /**
   * {@code isOwn} says whether this same model wrote it, and so can be given back its reasoning.
   */
  List<JsonNode> assistant(ModelReplied reply, boolean isOwn);

  /** The results of all the calls of one reply, in the order of the calls. */
  List<JsonNode> results(SequencedMap<Call, String> results);

  Assembly assembly(Arriving reply);

  default String cataloguePath() {
    return "models";
  }

  Stream<Offer> offers(JsonNode catalogue);
}
