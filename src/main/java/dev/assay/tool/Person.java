package dev.assay.tool;

import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import java.util.Optional;

/** The person who watches the run, if anyone does. */
public interface Person {
  /** Records the question, waits, and returns the recorded answer; nothing if nobody can answer. */
  Optional<PersonAnswered> ask(PersonAsked question);
}
