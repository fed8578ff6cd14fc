package dev.assay.projection;

import static java.util.Objects.requireNonNullElse;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.GoalChecked;
import dev.assay.ledger.Event.HistoryCompacted;
import dev.assay.ledger.Event.LessonsDrawn;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.ModelSwitched;
import dev.assay.ledger.Event.ReplyLost;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Records;
import dev.assay.ledger.Usage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the models have used in a run, and how well the provider's cache has served. */
public final class Spending {
  private static final int RECENT = 10;

  private final Deque<Usage> recent = new ArrayDeque<>();
  private Tally tally = Tally.NONE;
  private Tally workers = Tally.NONE;
  private int steps;
  private int workersSteps;
  private int unpricedSteps;
  private long besides;

  public static Tally of(Records run) {
    Spending spending = new Spending();
    run.all().forEach(spending::accept);
    return spending.tally();
  }

  public void accept(Entry entry) {
    switch (entry.event()) {
      case ModelReplied reply -> {
        steps++;
        unpricedSteps += Tally.of(reply.usage()).unpriced();
        tally = tally.plus(Tally.of(reply.usage()));
        Optional.ofNullable(reply.usage()).ifPresent(recent::add);
        if (recent.size() > RECENT) {
          recent.remove();
        }
      }

      case WorkerEnded worker -> {
        workers = workers.plus(Tally.of(worker));
        workersSteps += worker.steps();
      }

      case ModelSwitched _ -> recent.clear();
      default -> billed(entry.event()).ifPresent(bill -> aside(bill.usage()));
    }
  }

  /** A reply that has to be paid for, with its usage if that is known. */
  public record Bill(@Nullable Usage usage) {}

  /** Nothing if the record stands for no reply. */
  public static Optional<Bill> billed(Event event) {
    return Optional.ofNullable(
        switch (event) {
          case ModelReplied reply -> new Bill(reply.usage());
          case HistoryCompacted compacted
              when compacted.author() != null || compacted.usage() != null ->
              new Bill(compacted.usage());
          case GoalChecked check when !check.answer().isEmpty() -> new Bill(check.usage());
          case LessonsDrawn drawn -> new Bill(drawn.usage());
          case ReplyLost lost -> new Bill(lost.usage());
          default -> null;
        });
  }

  private void aside(@Nullable Usage usage) {
    tally = tally.plus(Tally.of(usage));
    besides += Tally.of(usage).tokens();
  }

  /** The tokens of summaries, checks and lost replies, which are no steps of the conversation. */
  public long besides() {
    return besides;
  }

  /** With those of the workers that have ended, as its tokens are counted. */
  public int stepsWithWorkers() {
    return steps + workersSteps;
  }

  public int steps() {
    return steps;
  }

  public boolean hasUnpricedSteps() {
    return unpricedSteps > 0;
  }

  /** With that of the workers that have ended. */
  public Tally tally() {
    return tally.plus(workers);
  }

  public Tally own() {
    return tally;
  }

  public String tokens() {
    return tally().tokensSaid();
  }

  /**
   * The share of recent input that came from the cache. One reply, or no caching at all, is not
   * judged.
   */
  public Optional<Row> cache() {
    long read = recent.stream().mapToLong(usage -> requireNonNullElse(usage.cached(), 0L)).sum();
    long written =
        recent.stream().mapToLong(usage -> requireNonNullElse(usage.cacheWritten(), 0L)).sum();
    if (recent.size() < 2 || read + written == 0) {
      return Optional.empty();
    }
    long percent =
        Math.min(100, 100 * read / Math.max(1, recent.stream().mapToLong(Usage::input).sum()));
    Row row =
        new Row(
            "cache",
            percent + "% hit" + (percent < 40 ? ", very low" : percent < 70 ? ", low" : ""));
    return Optional.of(row.in(percent < 40 ? Tone.BAD : percent < 70 ? Tone.WARNING : Tone.PLAIN));
  }
}
