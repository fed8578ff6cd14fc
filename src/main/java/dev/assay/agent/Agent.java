package dev.assay.agent;

import dev.assay.config.Resources;
import dev.assay.exec.Cancellation;
import dev.assay.gate.GateEngine;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.ImagesDropped;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.model.Model;
import dev.assay.model.ModelException;
import dev.assay.projection.Conversation;
import dev.assay.projection.Plan;
import dev.assay.projection.Spending;
import dev.assay.tool.Chokepoint;
import dev.assay.tool.Person;
import dev.assay.verify.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** Drives the model through one task. Owned by the agent thread; it knows nothing of any screen. */
public final class Agent {
  private final Ledger ledger;
  private final Model model;
  private final Chokepoint chokepoint;
  private final GateEngine gates;
  private final Person person;
  private final Steering steering;
  private final Budget budget;
  private final Cancellation cancellation;
  private final Consumer<String> watcher;
  private final Conversation conversation = new Conversation();
  private final Spending spending = new Spending();
  private final Plan plan = new Plan();
  private final Queue<Entry> unread = new ConcurrentLinkedQueue<>();
  private int attempt = 1;
  private int calls;

  /** {@code watcher} hears the model's text as it streams. */
  public Agent(
      Ledger ledger,
      Model model,
      Chokepoint chokepoint,
      GateEngine gates,
      Person person,
      Steering steering,
      Budget budget,
      Cancellation cancellation,
      Consumer<String> watcher) {
    this.ledger = ledger;
    this.model = model;
    this.chokepoint = chokepoint;
    this.gates = gates;
    this.person = person;
    this.steering = steering;
    this.budget = budget;
    this.cancellation = cancellation;
    this.watcher = watcher;
    ledger.listen(unread::add);
  }

  /** Works until the change has been judged for the last time, and says why it stopped. */
  public RunEnded run(Path workspace) {
    ledger.append(
        Provenance.HARNESS,
        new PromptSet(
            Resources.text(Agent.class, "prompt.txt")
                .replace("{workspace}", workspace.toString())));
    RunEnded end = work();
    while (true) {
      gates.examine(attempt, false);
      VerdictReached verdict = Verdicts.reach(ledger);
      Optional<String> feedback =
          end.stop() == Stop.COMPLETED && attempt < budget.attempts()
              ? Feedback.on(verdict, new Records(ledger.chain()), budget.attempts() - attempt)
              : Optional.empty();
      if (feedback.isEmpty()) {
        return leftWith(verdict, end);
      }
      ledger.append(Provenance.HARNESS, new FeedbackSent(feedback.get()));
      int callsBefore = calls;
      attempt++;
      end = work();
      if (calls == callsBefore && !gates.hasMoved()) {
        return leftWith(Verdicts.reach(ledger), end);
      }
    }
  }

  private RunEnded leftWith(VerdictReached verdict, RunEnded end) {
    Verdict last = Waivers.offer(verdict, ledger, person, gates).verdict();
    cancellation.check();
    return end.stop() == Stop.COMPLETED && last == Verdict.REFUSED
        ? new RunEnded(Stop.NEEDS_PERSON, "the model did not get its change past the gates")
        : end;
  }

  /** Lets the model work until it says that it is done, or cannot go on. */
  private RunEnded work() {
    StopGate stopGate = new StopGate();
    try {
      while (true) {
        cancellation.check();
        steering.deliver();
        catchUp();
        Optional<String> exhausted = budget.exhausted(spending, conversation);
        if (exhausted.isPresent()) {
          return new RunEnded(Stop.BUDGET, exhausted.get());
        }
        ModelReplied reply = ask();
        if (!reply.calls().isEmpty()) {
          calls += reply.calls().size();
          stopGate.noteWork();
          chokepoint.run(reply.calls());
          continue;
        } else if (steering.isWaiting()) {
          continue;
        } else if (StopGate.isBlocked(reply)) {
          return new RunEnded(Stop.NEEDS_PERSON, "the model says that it is blocked");
        }
        Optional<String> objection = StopGate.objection(reply, plan);
        if (objection.isEmpty() || !stopGate.tryNudge()) {
          return new RunEnded(
              objection.isEmpty() ? Stop.COMPLETED : Stop.UNFINISHED, objection.orElse(""));
        }
        ledger.append(
            Provenance.HARNESS,
            new FeedbackSent(
                objection.get() + ". Carry on, or reply with \"Blocked:\" and the reason."));
      }
    } catch (ModelException e) {
      return new RunEnded(
          e.kind() == ModelException.Kind.STALLED ? Stop.STALLED : Stop.ERROR,
          String.valueOf(e.getMessage()));
    }
  }

  private ModelReplied ask() throws ModelException {
    ModelReplied reply;
    try {
      reply =
          Retries.persist(
              () -> model.reply(conversation.messages(), chokepoint.specs(), watcher, cancellation),
              ledger,
              cancellation);
    } catch (ModelException e) {
      if (!conversation.hasImages() || e.kind() == ModelException.Kind.UNREACHABLE) {
        throw e;
      }
      ledger.append(Provenance.HARNESS, new ImagesDropped(String.valueOf(e.getMessage())));
      catchUp();
      return ask();
    }
    return (ModelReplied) ledger.append(Provenance.MODEL, withUniqueIds(reply)).event();
  }

  /** Some servers give calls no id, or the same one each time. */
  private ModelReplied withUniqueIds(ModelReplied reply) {
    Set<String> used = new HashSet<>();
    List<Call> unique = new ArrayList<>();
    for (Call call : reply.calls()) {
      boolean usable =
          !call.id().isEmpty() && !conversation.hasCall(call.id()) && used.add(call.id());
      unique.add(
          usable
              ? call
              : new Call(
                  "assay" + (conversation.messages().size() + unique.size() + 1000),
                  call.tool(),
                  call.arguments(),
                  call.extra()));
    }
    return new ModelReplied(reply.text(), reply.reasoning(), unique, reply.usage(), reply.cut());
  }

  private void catchUp() {
    for (Entry entry; (entry = unread.poll()) != null; ) {
      conversation.accept(entry);
      spending.accept(entry);
      plan.accept(entry);
    }
  }
}
