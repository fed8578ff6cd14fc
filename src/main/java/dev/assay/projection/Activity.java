package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.Purpose;
import dev.assay.ledger.Event.RunResumed;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Jsons;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** When the run's own tools and gates could write, which tells their changes from the person's. */
public final class Activity {
  // File times are taken from a clock that lags by a tick.
  private static final Duration SLACK = Duration.ofMillis(12);

  private final NavigableMap<Instant, Instant> spells = new TreeMap<>();
  private Instant started = Instant.EPOCH;
  private Instant begun = Instant.EPOCH;
  private Instant last = Instant.EPOCH;
  private @Nullable Instant backgroundSince;
  private int finalGates;

  public void accept(Entry entry) {
    Instant now = entry.time();
    switch (entry.event()) {
      case RunStarted _ -> started = now;
      case RunResumed _ -> {
        // What happened while the run was down cannot be told from the person's work.
        Optional.ofNullable(backgroundSince).ifPresent(since -> add(since, last));
        backgroundSince = null;
        finalGates = 0;
        begun = now;
      }
      case ToolCalled call -> {
        begun = now;
        if (backgroundSince == null
            && Jsons.parse(call.arguments())
                .filter(given -> given.path("background").asBoolean())
                .isPresent()) {
          backgroundSince = now;
        }
      }
      case PersonAnswered _ -> begun = now;
      case ToolFinished done when done.diff() != null || done.tool().equals("bash") ->
          add(begun, now);
      case GateStarted gate when gate.purpose() == Purpose.FINAL ->
          begun = finalGates++ == 0 ? now : begun;
      case GateFinished gate when gate.purpose() == Purpose.FINAL -> {
        finalGates--;
        add(begun, now);
      }
      default -> {}
    }
    last = now;
  }

  private void add(Instant from, Instant until) {
    spells.tailMap(from.minus(SLACK), false).clear();
    spells.put(from.minus(SLACK), until.plusMillis(1));
  }

  /**
   * Whether a file that last changed at that time was changed by someone else while the run went
   * on.
   */
  public boolean isSomeoneElses(Instant changed) {
    Map.Entry<Instant, Instant> spell = spells.floorEntry(changed);
    return changed.isAfter(started)
        && (spell == null || changed.isAfter(spell.getValue()))
        && (backgroundSince == null || changed.isBefore(backgroundSince.minus(SLACK)));
  }

  /** Whether it did anything that could have changed a file. */
  public boolean couldWrite() {
    return !spells.isEmpty();
  }
}
