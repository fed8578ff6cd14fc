package dev.assay.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.Reasoning;
import dev.assay.ledger.Event.Usage;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Conversation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts a reply together from the chunks of a stream, however a server numbers its calls. */
final class ChatStream {
  private static final int LONGEST_REPLY = 16 << 20;

  private static final class Draft {
    private int index;
    private String id = "";
    private String tool = "";
    private final StringBuilder arguments = new StringBuilder();
    private @Nullable String extra;
  }

  private final Consumer<String> watcher;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder reasoning = new StringBuilder();
  private final List<Draft> drafts = new ArrayList<>();
  private String reasoningField = "";
  private String finish = "";
  private @Nullable Usage usage;
  private long size;

  ChatStream(Consumer<String> watcher) {
    this.watcher = watcher;
  }

  void accept(String data) throws ModelException {
    JsonNode chunk =
        Jsons.parse(data)
            .orElseThrow(
                () ->
                    new ModelException(
                        ModelException.Kind.PASSING,
                        "The model's stream held something that is not JSON: "
                            + Conversation.clip(data, 120)));
    if (chunk.hasNonNull("error")) {
      throw new ModelException(
          ModelException.Kind.PASSING,
          "The model's stream reported an error: "
              + Conversation.clip(Endpoint.errorText(chunk), 400));
    }
    JsonNode counted = chunk.path("usage");
    if (counted.path("prompt_tokens").isNumber()) {
      usage =
          new Usage(
              Math.max(0, counted.path("prompt_tokens").asLong()),
              Math.max(0, counted.path("completion_tokens").asLong()));
    }
    JsonNode choice = chunk.path("choices").path(0);
    // A server that ignores "stream" sends the whole message at once.
    delta(choice.has("delta") ? choice.path("delta") : choice.path("message"));
    finish = string(choice, "finish_reason").isEmpty() ? finish : string(choice, "finish_reason");
    if (size > LONGEST_REPLY) {
      throw new ModelException(
          ModelException.Kind.FINAL, "The model's reply is longer than 16 MiB");
    }
  }

  private void delta(JsonNode delta) {
    String content = string(delta, "content") + string(delta, "refusal");
    append(text, content);
    if (!content.isEmpty()) {
      watcher.accept(content);
    }
    for (String field : List.of("reasoning_content", "reasoning")) {
      if (!string(delta, field).isEmpty()) {
        reasoningField = field;
        append(reasoning, string(delta, field));
        break;
      }
    }
    delta.path("tool_calls").forEach(this::callDelta);
  }

  private void callDelta(JsonNode delta) {
    JsonNode function = delta.path("function");
    JsonNode given = function.path("arguments");
    String arguments = given.isObject() ? given.toString() : string(function, "arguments");
    Draft draft =
        draftFor(
            delta.path("index").asInt(0), string(delta, "id"), string(function, "name"), arguments);
    append(draft.arguments, arguments);
    if (delta.hasNonNull("extra_content")) {
      draft.extra = delta.path("extra_content").toString();
    }
  }

  /** A new id starts a new call, and so does a name once the call before it is complete. */
  private Draft draftFor(int index, String id, String tool, String arguments) {
    Draft draft =
        drafts.reversed().stream().filter(each -> each.index == index).findFirst().orElse(null);
    if (draft == null
        || (!tool.isEmpty()
            && !draft.tool.isEmpty()
            && (!tool.equals(draft.tool)
                || (!id.isEmpty() && !id.equals(draft.id))
                || ((id.isEmpty() || !arguments.isEmpty())
                    && Jsons.parse(draft.arguments.toString()).isPresent())))) {
      draft = new Draft();
      draft.index = index;
      drafts.add(draft);
      size += 1024;
    }
    draft.id = draft.id.isEmpty() ? id : draft.id;
    draft.tool = draft.tool.isEmpty() ? tool : draft.tool;
    return draft;
  }

  private void append(StringBuilder to, String more) {
    to.append(more);
    size += more.length();
  }

  boolean hasBegun() {
    return size > 0;
  }

  /** The reply. {@code done} says whether the stream's closing marker was seen. */
  ModelReplied reply(boolean done) throws ModelException {
    if ((finish.isEmpty() && !done) || finish.equals("error")) {
      throw new ModelException(
          ModelException.Kind.PASSING, "The model's stream ended before the reply did");
    }
    if (finish.equals("content_filter")) {
      throw new ModelException(
          ModelException.Kind.FINAL, "The provider's content filter stopped the reply");
    }
    boolean cut = finish.equals("length");
    List<Call> calls =
        drafts.stream()
            .filter(
                draft ->
                    !draft.tool.isEmpty()
                        && (!cut || Jsons.parse(draft.arguments.toString()).isPresent()))
            .map(
                draft ->
                    new Call(
                        draft.id,
                        draft.tool,
                        draft.arguments.isEmpty() ? "{}" : draft.arguments.toString(),
                        draft.extra))
            .toList();
    return new ModelReplied(
        text.toString(),
        reasoning.isEmpty() ? null : new Reasoning(reasoningField, reasoning.toString()),
        calls,
        usage,
        cut);
  }

  private static String string(JsonNode node, String field) {
    return node.path(field).isTextual() ? node.path(field).textValue() : "";
  }
}
