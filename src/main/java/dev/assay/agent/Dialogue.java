package dev.assay.agent;

import dev.assay.config.Resources;
import dev.assay.exec.Cancellation;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ImagesDropped;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.ResultDropped;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.model.Model;
import dev.assay.model.ModelException;
import dev.assay.model.ToolSpec;
import dev.assay.projection.Conversation;
import dev.assay.projection.Message;
import dev.assay.projection.Pace;
import dev.assay.projection.Spending;
import dev.assay.projection.Standing;
import dev.assay.verify.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** The model's side of a run: what it has been told, and the asking. Owned by the agent thread. */
public final class Dialogue {
  private static final int SMALLEST_RESULT_DROPPED = 4000;

  private final Ledger ledger;
  private final Model model;
  private final Budget budget;
  private final Cancellation cancellation;
  private final Consumer<String> watcher;
  private final Aside aside;
  private final Compactor compactor;
  private final Conversation conversation = new Conversation();
  private final Spending spending = new Spending();
  private final Standing standing = new Standing();
  private final Pace pace = new Pace();
  private final Queue<Entry> unread = new ConcurrentLinkedQueue<>();

  /**
   * {@code light} writes summaries and checks goals. {@code watcher} hears the text as it streams.
   */
  public Dialogue(
      Ledger ledger,
      Model model,
      Model light,
      Budget budget,
      Cancellation cancellation,
      Consumer<String> watcher) {
    this.ledger = ledger;
    this.model = model;
    this.budget = budget;
    this.cancellation = cancellation;
    this.watcher = watcher;
    this.aside = new Aside(light, ledger, cancellation);
    this.compactor = new Compactor(ledger, aside, budget);
    ledger.listen(unread::add);
  }

  /** Gives the model its instructions and the task, unless a resumed run has done so. */
  public void begin(Path workspace) {
    if (conversation().messages().isEmpty()) {
      ledger.append(
          Provenance.HARNESS,
          new PromptSet(
              Resources.text(Agent.class, "prompt.txt")
                  .replace("{workspace}", workspace.toString())));
    }
  }

  Conversation conversation() {
    for (Entry entry; (entry = unread.poll()) != null; ) {
      conversation.accept(entry);
      spending.accept(entry);
      standing.accept(entry);
      pace.accept(entry);
    }
    return conversation;
  }

  Standing standing() {
    conversation();
    return standing;
  }

  Pace pace() {
    conversation();
    return pace;
  }

  Aside aside() {
    return aside;
  }

  /** Compacts now, and says whether that made it shorter. */
  public boolean compact() {
    return compactor.compact(conversation(), standing, 0);
  }

  /** Makes room for another request if need be, and says which limit forbids one, if any does. */
  Optional<String> makeRoom() {
    Optional<String> spent = budget.exhausted(spending, conversation());
    if (spent.isPresent()) {
      return spent;
    }
    compactor.compactIfDue(conversation(), standing);
    while (conversation().tokensInWindow() >= budget.windowTokens()) {
      if (!shrink("it does not fit the window")) {
        return Optional.of(
            "the conversation fills its window of "
                + Words.count(budget.windowTokens(), "token")
                + ", and compacting it frees too little; --context-window-tokens sets the size");
      }
    }
    return Optional.empty();
  }

  private boolean shrink(String why) {
    Optional<Message.Result> largest =
        conversation().messages().reversed().stream()
            .takeWhile(message -> !(message instanceof Message.Assistant))
            .filter(Message.Result.class::isInstance)
            .map(Message.Result.class::cast)
            .max(Comparator.comparingInt(result -> result.text().length()))
            .filter(result -> result.text().length() > SMALLEST_RESULT_DROPPED);
    boolean isMostOfIt =
        largest.isPresent()
            && 2 * Conversation.tokensOf(List.of(largest.get())) > conversation.tokensInWindow();
    if (!isMostOfIt && compact()) {
      return true;
    }
    largest.ifPresent(
        result -> ledger.append(Provenance.HARNESS, new ResultDropped(result.call(), why)));
    return largest.isPresent();
  }

  /** The next reply, on record. */
  ModelReplied ask(List<ToolSpec> tools) throws ModelException {
    while (true) {
      List<Message> messages = Pairing.checked(conversation().messages());
      try {
        ModelReplied reply =
            Retries.persist(
                () -> model.reply(messages, tools, watcher, cancellation), ledger, cancellation);
        return (ModelReplied) ledger.append(Provenance.MODEL, withUniqueIds(reply)).event();
      } catch (ModelException e) {
        String why = String.valueOf(e.getMessage());
        if (conversation.hasImages() && e.kind() != ModelException.Kind.UNREACHABLE) {
          ledger.append(Provenance.HARNESS, new ImagesDropped(why));
        } else if (e.kind() != ModelException.Kind.TOO_LARGE || !shrink(why)) {
          throw e;
        }
      }
    }
  }

  /** Some servers give calls no id, or the same one each time. */
  private ModelReplied withUniqueIds(ModelReplied reply) {
    Set<String> used = new HashSet<>();
    List<Call> unique = new ArrayList<>();
    int number = ledger.chain().size();
    for (Call call : reply.calls()) {
      String id = call.id();
      while (id.isEmpty() || conversation.hasCall(id) || !used.add(id)) {
        // Nine letters and digits, the one form that every provider takes.
        id = "assay" + Long.toString(36 * 36 * 36 + number++, 36);
      }
      unique.add(new Call(id, call.tool(), call.arguments(), call.extra()));
    }
    return new ModelReplied(reply.text(), reply.reasoning(), unique, reply.usage(), reply.cut());
  }
}
