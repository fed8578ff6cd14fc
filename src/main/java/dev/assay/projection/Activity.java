package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Event.HookRan;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.RunResumed;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Purpose;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * When the run's own tools, hooks and gates could write, which tells their changes from the
 * person's.
 */
public final class Activity {
  // File times are taken from a clock that lags by a tick.
  private static final Duration SLACK = Duration.ofMillis(12);

  private final NavigableMap<Instant, Instant> spells = new TreeMap<>();
  private final NavigableMap<Instant, Instant> outages = new TreeMap<>();
  private Instant started = Instant.EPOCH;
  private Instant begun = Instant.EPOCH;
  private Instant previous = Instant.EPOCH;
  private int underWay;

  public void accept(Entry entry) {
    Instant now = entry.time();
    switch (entry.event()) {
      case RunStarted _ -> started = now;
      case RunResumed resumed -> {
        Instant cutOff = Instant.ofEpochMilli(Math.min(resumed.cutOffBy(), now.toEpochMilli()));
        if (underWay > 0) {
          add(begun, cutOff);
        }
        outages.put(cutOff, now);
        underWay = 0;
        begun = now;
      }
      case ToolCalled _ -> {
        begun = now;
        underWay = 1;
      }
      case PersonAsked _, ToolDenied _ -> underWay = 0;
      case PersonAnswered _ -> {
        begun = now;
        underWay = 1;
      }
      case ToolFinished done -> {
        underWay = 0;
        if (done.diff() != null || done.tool().equals("bash") || done.tool().startsWith("mcp__")) {
          add(begun, now);
        }
      }
      case HookRan hook -> {
        add(Collections.min(List.of(previous, now.minusMillis(hook.millis()))), now);
        begun = now;
      }
      case ModelReplied _, ChangeCaptured _ -> underWay = 0;
      case GateStarted gate when gate.purpose() == Purpose.FINAL ->
          begun = underWay++ == 0 ? now : begun;
      case GateFinished gate when gate.purpose() == Purpose.FINAL -> {
        underWay--;
        add(begun, now);
      }
      default -> {}
    }
    previous = now;
  }

  private void add(Instant from, Instant until) {
    spells.put(from.minus(SLACK), until.plusMillis(1));
  }

  private static boolean isWithin(NavigableMap<Instant, Instant> spans, Instant time) {
    Map.Entry<Instant, Instant> span = spans.floorEntry(time);
    return span != null && !time.isAfter(span.getValue());
  }

  /**
   * Whether a file that last changed at that time did so between calls: by the person's hand, or a
   * background job's.
   */
  public boolean isBetweenCalls(Instant changed) {
    return changed.isAfter(started) && !isWithin(spells, changed);
  }

  /** Whether the run was cut off at that time. */
  public boolean wasDown(Instant time) {
    return isWithin(outages, time);
  }

  /** Whether it did anything that could have changed a file. */
  public boolean couldWrite() {
    return !spells.isEmpty();
  }
}
