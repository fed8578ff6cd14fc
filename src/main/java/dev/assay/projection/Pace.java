package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonSteered;
import dev.assay.ledger.Event.RunResumed;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.regex.Pattern;

/**
 * Whether the model is getting anywhere. A call is progress if it succeeds and is not one it has
 * just made.
 */
public final class Pace {
  private static final int REMEMBERED = 1024;
  private static final Pattern DURATIONS =
      Pattern.compile("\\d+(\\.\\d+)? ?(m?s|sec\\w*)\\b|duration\\w*:? [\\d.]+");

  /** A call that has failed in the same way so many times, with no progress in between. */
  public record Rut(String call, int times) {}

  private final SequencedSet<Integer> made = new LinkedHashSet<>();
  private final Map<Integer, Integer> failures = new HashMap<>();
  private final Map<String, Integer> arguments = new HashMap<>();
  private Rut rut = new Rut("", 0);
  private Instant last = Instant.EPOCH;
  private Duration worked = Duration.ZERO;
  private int calls;
  private int progress;

  public void accept(Entry entry) {
    if (!(entry.event() instanceof RunStarted || entry.event() instanceof RunResumed)) {
      worked = worked.plus(Duration.between(last, entry.time()));
    }
    last = entry.time();
    switch (entry.event()) {
      case ModelReplied _ -> rut = new Rut("", 0);
      case PersonSteered _, RunResumed _ -> failures.clear();
      case ToolCalled call -> {
        calls++;
        arguments.put(call.call(), Objects.hash(call.tool(), call.arguments()));
      }
      case ToolDenied denied -> failed(denied.call(), denied.tool() + " " + denied.subject(), "");
      case ToolFinished done when !done.ok() ->
          failed(done.call(), done.tool() + " " + done.subject(), done.output());
      case ToolFinished done -> succeeded(done);
      default -> {}
    }
  }

  /** An output without the durations in it, which differ from run to run. */
  public static String timeless(String output) {
    return DURATIONS.matcher(output).replaceAll("");
  }

  /**
   * Whether a call failed for its form alone: no such tool, no JSON, or an argument missing or of
   * the wrong type.
   */
  public static boolean wasMalformed(ToolFinished done) {
    return !done.ok()
        && done.exitCode() == null
        && done.output().matches("(?s)(The arguments? |There is no tool ).*");
  }

  private void failed(String call, String what, String output) {
    int same = Objects.hash(arguments.remove(call), timeless(output));
    int times = failures.merge(same, 1, Integer::sum);
    rut = times > rut.times() ? new Rut(what.strip(), times) : rut;
  }

  private void succeeded(ToolFinished done) {
    if (made.add(Objects.hash(arguments.remove(done.call()), done.files()))) {
      progress++;
      failures.clear();
    }
    if (made.size() > REMEMBERED) {
      made.removeFirst();
    }
  }

  /** The most repeated failure among the calls of the last reply. */
  public Rut rut() {
    return rut;
  }

  /** The counts so far, to measure a stretch of work from. */
  public record Mark(int calls, int progress, Duration worked) {
    public Mark since(Mark earlier) {
      return new Mark(
          calls - earlier.calls, progress - earlier.progress, worked.minus(earlier.worked));
    }
  }

  public Mark mark() {
    return new Mark(calls, progress, worked);
  }
}
