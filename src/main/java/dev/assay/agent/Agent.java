package dev.assay.agent;

import dev.assay.exec.Cancellation;
import dev.assay.gate.GateEngine;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Stop;
import dev.assay.model.ModelException;
import dev.assay.tool.Chokepoint;
import dev.assay.tool.Hooks;
import dev.assay.tool.Person;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import java.util.Optional;

/** Drives the model through one task. Owned by the agent thread; it knows nothing of any screen. */
public final class Agent {
  private final Ledger ledger;
  private final Dialogue dialogue;
  private final Chokepoint chokepoint;
  private final GateEngine gates;
  private final Person person;
  private final Steering steering;
  private final Briefing briefing;
  private final Hooks hooks;
  private final Coach coach;
  private final Budget budget;
  private final Cancellation cancellation;

  public Agent(
      Ledger ledger,
      Dialogue dialogue,
      Chokepoint chokepoint,
      GateEngine gates,
      Person person,
      Steering steering,
      Briefing briefing,
      Hooks hooks,
      Coach coach,
      Budget budget,
      Cancellation cancellation) {
    this.ledger = ledger;
    this.dialogue = dialogue;
    this.chokepoint = chokepoint;
    this.gates = gates;
    this.person = person;
    this.steering = steering;
    this.briefing = briefing;
    this.hooks = hooks;
    this.coach = coach;
    this.budget = budget;
    this.cancellation = cancellation;
  }

  /** Works until the change has been judged for the last time, and says why it stopped. */
  public RunEnded run(Optional<Goal> goal) {
    RunEnded end = goal.isPresent() ? goal.get().pursue(this::round) : round();
    if (end.stop() != Stop.COMPLETED) {
      checkpoint("the run stopped as " + Words.spoken(end.stop()));
    }
    VerdictReached verdict = ledger.records().last(VerdictReached.class).orElseThrow();
    Verdict last = Waivers.offer(verdict, ledger, person, gates).verdict();
    cancellation.check();
    return end.stop() == Stop.COMPLETED && last == Verdict.REFUSED
        ? new RunEnded(Stop.NEEDS_PERSON, "the model did not get its change past the gates")
        : end;
  }

  /**
   * Work and its judging, again and again while the model has attempts left and something to put
   * right.
   */
  private RunEnded round() {
    RunEnded end = work();
    for (int attempt = 1; ; attempt++) {
      gates.examine(attempt, false);
      VerdictReached verdict = Verdicts.reach(ledger);
      Optional<String> feedback =
          end.stop() == Stop.COMPLETED && attempt < budget.attempts()
              ? Feedback.on(verdict, ledger.records(), budget.attempts() - attempt)
              : Optional.empty();
      if (feedback.isEmpty()) {
        return end;
      }
      sendBack(feedback.get());
      int calls = dialogue.pace().mark().calls();
      end = work();
      if (dialogue.pace().mark().calls() == calls && !gates.hasMoved()) {
        Verdicts.reach(ledger);
        return end;
      }
    }
  }

  /** Lets the model work until it says that it is done, or cannot go on. */
  private RunEnded work() {
    StopGate stopGate = new StopGate(budget.stopGate(), hooks, coach);
    Brakes brakes =
        new Brakes(budget.slicing(), dialogue.pace().mark(), this::checkpoint, this::sendBack);
    Optional<RunEnded> end = Optional.empty();
    try {
      while (end.isEmpty()) {
        cancellation.check();
        steering.deliver(dialogue, hooks);
        // A resumed run may have had its reply already.
        Optional<ModelReplied> given = dialogue.conversation().lastWord();
        Optional<String> exhausted = given.isPresent() ? Optional.empty() : dialogue.makeRoom();
        if (exhausted.isPresent()) {
          return new RunEnded(Stop.BUDGET, exhausted.get());
        }
        ModelReplied reply = given.isPresent() ? given.get() : ask();
        if (!reply.calls().isEmpty()) {
          stopGate.noteWork();
          chokepoint.run(reply.calls());
          end = brakes.apply(dialogue.pace());
        } else if (!steering.isWaiting()) {
          end = stopGate.judge(reply, dialogue.standing().plan(), this::sendBack);
        }
      }
      return end.get();
    } catch (ModelException e) {
      return new RunEnded(
          switch (e.kind()) {
            case STALLED -> Stop.STALLED;
            case OVER_BUDGET -> Stop.BUDGET;
            default -> Stop.ERROR;
          },
          String.valueOf(e.getMessage()));
    }
  }

  private ModelReplied ask() throws ModelException {
    briefing.update(dialogue.conversation());
    return dialogue.ask(chokepoint.specs());
  }

  private void sendBack(String text) {
    ledger.append(Provenance.HARNESS, new FeedbackSent(text));
  }

  private void checkpoint(String why) {
    gates.checkpoint("", (why + "\n" + dialogue.standing().brief()).strip());
  }
}
