package dev.assay.session;

import dev.assay.agent.Steering;
import dev.assay.bundle.Bundle;
import dev.assay.config.Lease;
import dev.assay.config.UsageException;
import dev.assay.exec.Cancellation;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.LedgerException;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.model.ModelException;
import dev.assay.projection.Narration;
import dev.assay.projection.RunView;
import dev.assay.verify.DamageException;
import dev.assay.verify.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** One live run. It is the one place that ends a run, and every ending gets a signed bundle. */
public final class TaskRun {
  private final StoredRun stored;
  private final Lease lease;
  private final int recalled;
  private final Ledger ledger;
  private final Records records;
  private final Questions questions;
  private final Progress progress;
  private final Cancellation cancellation;
  // Fed under the ledger's lock, and read only once the last record is written.
  private final RunView view = new RunView();
  private final Steering steering;
  private final Work work;
  private final Exporter exporter;

  /** Turns the ended ledger into a bundle. */
  public interface Exporter {
    Bundle export(RunView view) throws IOException;
  }

  /** What a run's work and its session share. */
  public record Parts(
      Ledger ledger,
      Questions questions,
      Steering steering,
      Progress progress,
      Cancellation cancellation) {}

  /**
   * The ledger holds the record that starts the run.
   *
   * @param lease is given up when the run has ended
   * @param recalled how many of its records an earlier process wrote
   */
  public TaskRun(
      StoredRun stored, Lease lease, int recalled, Parts parts, Work work, Exporter exporter) {
    this.stored = stored;
    this.lease = lease;
    this.recalled = recalled;
    this.work = work;
    this.exporter = exporter;
    this.ledger = parts.ledger();
    this.records = ledger.records();
    this.questions = parts.questions();
    this.steering = parts.steering();
    this.progress = parts.progress();
    this.cancellation = parts.cancellation();
    ledger.listen(entry -> {
      view.accept(entry);
      if (!Narration.isBackground(entry.event())) {
        progress.clear();
      }
    });
  }

  /**
   * Starts the agent thread and returns. {@code listener} hears of every record, and must not
   * block.
   */
  void start(Consumer<Update> listener, Consumer<Conclusion> whenEnded) {
    listener.accept(
        recalled == 0
            ? new Update.Began(records)
            : new Update.Recalled(records, recalled, Optional.empty()));
    ledger.listen(entry -> {
      if (entry.seq() > recalled) {
        listener.accept(new Update.Recorded(entry));
      }
    });
    progress.listen(() -> listener.accept(new Update.Progressed()));
    Thread pulse = Thread.ofPlatform().name("pulse").daemon().start(stored::pulse);
    Thread.ofPlatform()
        .name("agent")
        .start(() -> {
          Conclusion conclusion = conclude();
          pulse.interrupt();
          whenEnded.accept(conclusion);
        });
  }

  private Conclusion conclude() {
    RunStarted run = view.latest(RunStarted.class).orElseThrow();
    try (lease;
        ledger) {
      // A run that was cut off while its bundle was written lacks nothing else.
      Optional<RunEnded> ended = records.last(RunEnded.class);
      ended.ifPresent(_ -> work.release());
      RunEnded end =
          ended.orElseGet(() -> (RunEnded) ledger.append(Provenance.HARNESS, finish()).event());
      return new Conclusion(
          run,
          end,
          view.latest(VerdictReached.class).orElseThrow(),
          Optional.of(exporter.export(view)));
    } catch (IOException | RuntimeException | Error e) {
      // With no evidence to show for it, nothing is green.
      return new Conclusion(
          run,
          new RunEnded(
              Stop.ERROR,
              "no bundle could be written: "
                  + explain(e)
                  + (stored.isSigned()
                      ? ""
                      : ". Once that is put right: assay resume " + stored.name())),
          new VerdictReached(Verdict.UNPROVEN, "", List.of()),
          Optional.empty());
    }
  }

  private RunEnded finish() {
    RunEnded end;
    try {
      return work.run();
    } catch (RuntimeException | Error e) {
      end =
          cancellation.isCancelled()
              ? new RunEnded(Stop.CANCELLED, "")
              : new RunEnded(Stop.ERROR, explain(e));
      work.abandon();
    } finally {
      work.release();
    }
    Verdicts.reach(ledger);
    return end;
  }

  static String explain(Throwable failure) {
    LoggerFactory.getLogger(TaskRun.class).error("The run failed", failure);
    return switch (failure) {
      case CancellationException _ -> "it was cancelled";
      case IOException _,
          UncheckedIOException _,
          LedgerException _,
          DamageException _,
          UsageException _,
          ModelException _ ->
          String.valueOf(failure.getMessage());
      default -> "a fault in Assay, " + failure + "; the log in the state folder has more";
    };
  }

  Questions questions() {
    return questions;
  }

  Steering steering() {
    return steering;
  }

  StoredRun stored() {
    return stored;
  }

  Records records() {
    return records;
  }

  String progress() {
    return progress.read();
  }

  void cancel() {
    cancellation.cancel();
  }

  void skip() {
    work.skip();
  }
}
