package dev.assay.agent;

import dev.assay.config.Resources;
import dev.assay.exec.Cancellation;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ImagesDropped;
import dev.assay.ledger.Event.ModelChosen;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.ModelSwitched;
import dev.assay.ledger.Event.PersonWarned;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.ReasoningDropped;
import dev.assay.ledger.Event.ResultDropped;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Usage;
import dev.assay.model.Lineup;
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
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The model's side of a run: what it has been told, and the asking. Owned by the agent thread. */
public final class Dialogue {
  private static final int SMALLEST_RESULT_DROPPED = 4000;
  private static final int SMALLEST_REQUEST_JUDGED = 4000;
  private static final int LONGEST_CALL_ID = 64;

  private final Ledger ledger;
  private final Lineup lineup;
  private final Budget budget;
  private final Allowance allowance;
  private final Cancellation cancellation;
  private final Consumer<String> watcher;
  private final Aside aside;
  private final Compactor compactor;
  private final Conversation conversation = new Conversation();
  private final Spending spending = new Spending();
  private final Standing standing = new Standing();
  private final Pace pace = new Pace();
  private final Queue<Entry> unread = new ConcurrentLinkedQueue<>();

  private Model model;
  private Optional<Model> fallback;
  private boolean hasLookedUp;
  private boolean hasWarned;

  /** {@code watcher} hears the model's text as it streams. */
  public Dialogue(
      Ledger ledger,
      Lineup lineup,
      Budget budget,
      Allowance allowance,
      Cancellation cancellation,
      Consumer<String> watcher) {
    this.ledger = ledger;
    this.lineup = lineup;
    this.model = lineup.main();
    this.fallback = lineup.fallback();
    this.allowance = allowance;
    this.budget = budget;
    this.cancellation = cancellation;
    this.watcher = watcher;
    this.aside =
        new Aside(
            () -> lineup.light().orElse(model),
            asked -> allowance.exhausted(asked, spending, conversation()).isEmpty(),
            ledger,
            cancellation);
    this.compactor = new Compactor(ledger, aside);
    ledger.listen(unread::add);
  }

  /**
   * Gives the model its instructions, with {@code more} after them, and the task, unless a resumed
   * run has done so.
   */
  public void begin(Path workspace, String more) {
    if (!lineup.why().isEmpty() || !model.sampling().isEmpty()) {
      ledger.append(
          Provenance.HARNESS, new ModelChosen(model.name(), lineup.why(), model.sampling()));
    }
    if (model.facts().doesHang() && !switchOver("it is known to hang")) {
      ledger.append(
          Provenance.HARNESS,
          new PersonWarned(
              model.name() + " is known to hang; --fallback-model names one to use in its place"));
    }
    if (conversation().messages().isEmpty()) {
      ledger.append(
          Provenance.HARNESS,
          new PromptSet(
              Resources.text(Agent.class, "prompt.txt").replace("{workspace}", workspace.toString())
                  + more));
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
    Optional<String> spent = allowance.exhausted(model, spending, conversation());
    if (spent.isPresent()) {
      return spent;
    }
    if (!hasLookedUp
        && budget.window(model).isEmpty()
        && conversation.tokensInWindow() >= Budget.CAUTIOUS_WINDOW / 2) {
      hasLookedUp = true;
      model.lookUp();
    }
    compactor.compactIfDue(conversation, standing, budget.compactionTrigger(model));
    int window = budget.window(model).orElse(Integer.MAX_VALUE);
    while (conversation().tokensInWindow() >= window) {
      if (!shrink("it does not fit the window")) {
        return Optional.of(
            "the conversation fills its window of "
                + Words.count(window, "token")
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
                () -> request(messages, tools), fallback.isPresent(), ledger, cancellation);
        warnIfCut(messages, reply.usage());
        return (ModelReplied) ledger.append(Provenance.MODEL, withUniqueIds(reply)).event();
      } catch (ModelException e) {
        if (e.kind() == ModelException.Kind.OVER_BUDGET
            || !findsAnotherWay(e.kind(), String.valueOf(e.getMessage()))) {
          throw e;
        }
      }
    }
  }

  /**
   * Every try is held to the limits, since one that failed may have been billed, and the model may
   * be another by now.
   */
  private ModelReplied request(List<Message> messages, List<ToolSpec> tools) throws ModelException {
    Optional<String> spent = allowance.exhausted(model, spending, conversation());
    if (spent.isPresent()) {
      throw new ModelException(ModelException.Kind.OVER_BUDGET, spent.get());
    }
    try {
      return model.reply(messages, tools, watcher, cancellation);
    } catch (ModelException e) {
      e.lost().ifPresent(lost -> ledger.append(Provenance.HARNESS, lost));
      throw e;
    }
  }

  /**
   * Changes what failed, so that asking again is of use. Each remedy can be used up, so this ends.
   */
  private boolean findsAnotherWay(ModelException.Kind kind, String why) {
    if (kind == ModelException.Kind.STALE_REASONING && conversation.hasReasoning()) {
      ledger.append(Provenance.HARNESS, new ReasoningDropped(why));
      return true;
    } else if (conversation.hasImages()
        && EnumSet.of(
                ModelException.Kind.FINAL,
                ModelException.Kind.PASSING,
                ModelException.Kind.TOO_LARGE)
            .contains(kind)) {
      ledger.append(Provenance.HARNESS, new ImagesDropped(why));
      return true;
    }
    return (kind == ModelException.Kind.TOO_LARGE && shrink(why)) || switchOver(why);
  }

  private boolean switchOver(String why) {
    if (fallback.isEmpty()) {
      return false;
    }
    ledger.append(Provenance.HARNESS, new ModelSwitched(model.name(), fallback.get().name(), why));
    model = fallback.get();
    fallback = Optional.empty();
    hasLookedUp = false;
    return true;
  }

  /** Some servers drop the start of a request that is over their window, and say nothing. */
  private void warnIfCut(List<Message> messages, @Nullable Usage usage) {
    long sent = hasWarned || usage == null ? 0 : Conversation.tokensOf(messages);
    if (usage != null && sent > SMALLEST_REQUEST_JUDGED && 2 * usage.input() < sent) {
      hasWarned = true;
      ledger.append(
          Provenance.HARNESS,
          new PersonWarned(
              "the server counted "
                  + Words.count(usage.input(), "token")
                  + " of some "
                  + sent
                  + " that were sent, so it may be cutting the conversation; "
                  + model.windowAdvice()
                  + ", or set --context-window-tokens"));
    }
  }

  /** Some servers give calls no id, or the same one each time. */
  private ModelReplied withUniqueIds(ModelReplied reply) {
    Set<String> used = new HashSet<>();
    List<Call> unique = new ArrayList<>();
    int number = ledger.chain().size();
    for (Call call : reply.calls()) {
      String id = call.id();
      while (id.isEmpty()
          || id.length() > LONGEST_CALL_ID
          || !id.matches("[!-~]+")
          || !ledger.scrubber().scrub(id).equals(id)
          || conversation.hasCall(id)
          || !used.add(id)) {
        // Nine letters and digits, the one form that every provider takes.
        id = "assay" + Long.toString(36 * 36 * 36 + number++, 36);
      }
      unique.add(new Call(id, call.tool(), call.arguments(), call.extra()));
    }
    return reply.withCalls(unique);
  }
}
