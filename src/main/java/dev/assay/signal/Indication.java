package dev.assay.signal;

import dev.assay.projection.Conversation;
import dev.assay.verify.Words;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a signal shows for a run.
 *
 * @param records those that raised it
 */
public record Indication(State state, String text, List<Integer> records) {
  private static final int MOST_RECORDS = 10;

  /** A signal that lacks data, or does not apply, is unknown: it neither costs nor earns. */
  public enum State {
    RAISED,
    CLEAR,
    UNKNOWN
  }

  static final Indication CLEAR = clear("");

  static Indication clear(String text) {
    return new Indication(State.CLEAR, text, List.of());
  }

  static Indication unknown(String why) {
    return new Indication(State.UNKNOWN, why, List.of());
  }

  static Indication raised(String text, int record) {
    return new Indication(State.RAISED, text, List.of(record));
  }

  /** Raised if there is any mark. */
  static Indication of(String what, Stream<? extends Mark> marks) {
    List<? extends Mark> all = marks.toList();
    return all.isEmpty()
        ? CLEAR
        : new Indication(
            State.RAISED,
            what
                + ": "
                + Words.some(
                    all.stream()
                        .map(mark ->
                            Conversation.clip(mark.text().lines().findFirst().orElse(""), 200))
                        .distinct()
                        .toList()),
            all.stream().map(Mark::record).distinct().sorted().limit(MOST_RECORDS).toList());
  }

  boolean isRaised() {
    return state == State.RAISED;
  }
}
