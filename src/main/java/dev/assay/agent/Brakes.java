package dev.assay.agent;

import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Stop;
import dev.assay.projection.Conversation;
import dev.assay.projection.Pace;
import dev.assay.verify.Words;
import java.util.Optional;
import java.util.function.Consumer;

/** Keeps one stretch of the model's work from going round in circles, or on for ever. */
final class Brakes {
  private static final int REPEATS_NOTICED = 3;
  private static final int REPEATS_ENDED = 6;

  private final Budget.Slicing slicing;
  private final Consumer<String> checkpoint;
  private final Consumer<String> feedback;
  private Pace.Mark sliceBegan;
  private int slice = 1;

  /** {@code checkpoint} saves one for a reason; {@code feedback} tells the model. */
  Brakes(
      Budget.Slicing slicing,
      Pace.Mark now,
      Consumer<String> checkpoint,
      Consumer<String> feedback) {
    this.slicing = slicing;
    this.sliceBegan = now;
    this.checkpoint = checkpoint;
    this.feedback = feedback;
  }

  /** After the calls of a reply: why the work has to stop, if it does. */
  Optional<RunEnded> apply(Pace pace) {
    Pace.Rut rut = pace.rut();
    String repeated =
        Conversation.clip(rut.call(), 200) + " failed in the same way " + rut.times() + " times";
    if (rut.times() >= REPEATS_ENDED) {
      return Optional.of(new RunEnded(Stop.STALLED, repeated));
    } else if (rut.times() == REPEATS_NOTICED) {
      feedback.accept(repeated + ". Do something else, or reply with \"Blocked:\" and the reason.");
    }
    Pace.Mark used = pace.mark().since(sliceBegan);
    if (used.calls() < slicing.calls() && used.worked().compareTo(slicing.time()) < 0) {
      return Optional.empty();
    } else if (used.progress() == 0) {
      return Optional.of(
          new RunEnded(
              Stop.STALLED,
              "a slice of " + Words.count(used.calls(), "call") + " brought nothing new"));
    } else if (slice >= slicing.most()) {
      return Optional.of(
          new RunEnded(
              Stop.BUDGET,
              "the model used its "
                  + Words.count(slice, "slice")
                  + " of work; --slices sets the limit"));
    }
    checkpoint.accept("slice " + slice++ + " of " + slicing.most() + " has ended");
    sliceBegan = pace.mark();
    return Optional.empty();
  }
}
