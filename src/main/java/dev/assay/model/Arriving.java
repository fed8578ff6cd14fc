package dev.assay.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.Reasoning;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Usage;
import dev.assay.projection.Conversation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A reply as far as it has arrived, in whatever protocol. */
final class Arriving {
  private static final int LONGEST_REPLY = 16 << 20;
  private static final int COST_OF_AN_ITEM = 256;

  /** A call whose arguments may still be coming. */
  final class Draft {
    private String id = "";
    private String tool = "";
    private final StringBuilder arguments = new StringBuilder();
    private @Nullable String extra;

    /** The first id and name that it is given stay. */
    Draft named(String givenId, String givenTool) {
      id = id.isEmpty() ? givenId : id;
      tool = tool.isEmpty() ? givenTool : tool;
      return this;
    }

    String id() {
      return id;
    }

    String tool() {
      return tool;
    }

    void append(String more) {
      arguments.append(more);
      size += more.length();
    }

    void attach(JsonNode given) {
      extra = given.toString();
    }

    boolean isWhole() {
      return Jsons.parse(arguments.toString()).isPresent();
    }
  }

  /** How a reply ended. */
  enum Ending {
    WHOLE,
    /** It ran into the output limit. */
    CUT,
    FILTERED,
    BROKEN
  }

  private final Consumer<String> watcher;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder reasoning = new StringBuilder();
  private final List<Draft> drafts = new ArrayList<>();
  private Supplier<List<? extends JsonNode>> signed = List::of;
  private String reasoningField = "";
  private @Nullable Ending ending;
  private String why = "";
  private @Nullable Usage usage;
  private boolean isOver;
  private long size;

  Arriving(Consumer<String> watcher) {
    this.watcher = watcher;
  }

  static String string(JsonNode node, String field) {
    return node.path(field).isString() ? node.path(field).stringValue() : "";
  }

  static @Nullable Long tokens(JsonNode count) {
    return count.isNumber() ? Math.clamp(count.asLong(0), 0L, Integer.MAX_VALUE) : null;
  }

  void say(String more) {
    text.append(more);
    size += more.length();
    if (!more.isEmpty()) {
      watcher.accept(more);
    }
  }

  void think(String field, String more) {
    reasoningField = field;
    reasoning.append(more);
    size += more.length();
  }

  /** Counts what an adapter keeps by itself. */
  void grow(int characters) {
    size += characters;
  }

  Draft call() {
    size += COST_OF_AN_ITEM;
    drafts.add(new Draft());
    return drafts.getLast();
  }

  /** Says where to get the parts that have to go back as they came. */
  void keep(Supplier<List<? extends JsonNode>> parts) {
    signed = parts;
  }

  void count(Usage counted) {
    usage = counted;
  }

  void end(Ending how, String reason) {
    ending = how;
    why = reason;
  }

  /** The stream's closing marker has come. */
  void close() {
    isOver = true;
    ending = requireNonNullElse(ending, Ending.WHOLE);
  }

  @Nullable Usage usage() {
    return usage;
  }

  boolean isOver() {
    return isOver;
  }

  boolean hasBegun() {
    return size > 0;
  }

  void requireRoom() throws ModelException {
    if (size > LONGEST_REPLY) {
      throw new ModelException(
          ModelException.Kind.FINAL, "The model's reply is longer than 16 MiB");
    }
  }

  /** The reply, if it arrived whole. A call that was cut is left out. */
  ModelReplied reply() throws ModelException {
    if (ending == null || ending == Ending.BROKEN) {
      throw new ModelException(
          ModelException.Kind.PASSING,
          "The model's stream ended before the reply did"
              + (ending == null ? "" : ": " + Conversation.clip(why, 200)));
    } else if (ending == Ending.FILTERED) {
      throw new ModelException(
          ModelException.Kind.FINAL,
          "The provider's content filter stopped the reply: " + Conversation.clip(why, 200));
    }
    boolean cut = ending == Ending.CUT;
    List<Call> calls =
        drafts.stream()
            .filter(draft -> !draft.tool.isEmpty() && (!cut || draft.isWhole()))
            .map(draft ->
                new Call(
                    draft.id,
                    draft.tool,
                    draft.arguments.isEmpty() ? "{}" : draft.arguments.toString(),
                    draft.extra))
            .toList();
    List<? extends JsonNode> parts = cut || calls.size() < drafts.size() ? List.of() : signed.get();
    return new ModelReplied(
        text.toString(),
        reasoning.isEmpty() ? null : new Reasoning(reasoningField, reasoning.toString()),
        calls,
        usage,
        cut,
        parts.isEmpty() ? null : new String(Jsons.bytes(parts), UTF_8),
        null);
  }
}
