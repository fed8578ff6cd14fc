package dev.assay.session;

import dev.assay.exec.Cancellation;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.tool.Person;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Carries a question from the agent thread to the person, and their answer back. */
public final class Questions implements Person {
  private final Ledger ledger;
  private final Cancellation cancellation;
  private final BlockingQueue<Request> replies = new LinkedBlockingQueue<>();
  private final Set<String> allowed;
  private volatile boolean attended;

  /**
   * With {@code attended} off, no question is put. {@code allowed} gains each kind that is allowed
   * for good.
   */
  public Questions(
      Ledger ledger, Cancellation cancellation, boolean attended, Set<String> allowed) {
    this.allowed = allowed;
    this.ledger = ledger;
    this.cancellation = cancellation;
    this.attended = attended;
  }

  @Override
  public synchronized Optional<PersonAnswered> ask(PersonAsked question) {
    // An answer that came before its question was given blind.
    replies.clear();
    if (allowed.contains(question.kind())) {
      return Optional.of(
          (PersonAnswered)
              ledger
                  .append(
                      Provenance.HARNESS,
                      new PersonAnswered(
                          0, true, true, "allowed, as you said of all " + question.kind()))
                  .event());
    } else if (!attended || cancellation.isCancelled()) {
      return Optional.empty();
    }
    int asked =
        ledger.append(question.approval() ? Provenance.HARNESS : Provenance.MODEL, question).seq();
    try (var _ = cancellation.onCancel(() -> replies.add(new Request.Cancel()))) {
      while (replies.take() instanceof Request.Answer answer) {
        if (answer.asked() == asked) {
          boolean always = answer.agreed() && answer.always() && !question.kind().isEmpty();
          if (always) {
            allowed.add(question.kind());
          }
          return Optional.of(
              (PersonAnswered)
                  ledger
                      .append(
                          Provenance.PERSON,
                          new PersonAnswered(asked, answer.agreed(), always, answer.text()))
                      .event());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    ledger.append(Provenance.HARNESS, new PersonAnswered(asked, false, "nobody answered"));
    return Optional.empty();
  }

  public boolean isAttended() {
    return attended;
  }

  void take(Request.Answer answer) {
    replies.add(answer);
  }

  void take(Request.Leave leave) {
    attended = false;
    replies.add(leave);
  }
}
