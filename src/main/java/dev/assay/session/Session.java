package dev.assay.session;

import dev.assay.bundle.Bundle;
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
import dev.assay.projection.Narration;
import dev.assay.projection.RunView;
import dev.assay.verify.DamageException;
import dev.assay.verify.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** One live run. It is the one place that ends a run, and every ending gets a signed bundle. */
public final class Session implements Feed {
  private final Ledger ledger;
  private final Records records;
  private final Questions questions;
  private final Progress progress;
  private final Cancellation cancellation;
  // Fed under the ledger's lock, and read only once the last record is written.
  private final RunView view = new RunView();
  private volatile Runnable skip = () -> {};
  private final CompletableFuture<Conclusion> conclusion = new CompletableFuture<>();

  /** Turns the ended ledger into a bundle. */
  public interface Exporter {
    Bundle export(RunView view) throws IOException;
  }

  /** {@code ledger} holds the record that starts the run. */
  public Session(Ledger ledger, Questions questions, Progress progress, Cancellation cancellation) {
    this.ledger = ledger;
    this.records = new Records(ledger.chain());
    this.questions = questions;
    this.progress = progress;
    this.cancellation = cancellation;
    ledger.listen(
        entry -> {
          view.accept(entry);
          if (!Narration.isBackground(entry.event())) {
            progress.clear();
          }
        });
  }

  /** Starts the agent thread and returns. */
  public void start(Work work, Exporter exporter) {
    skip = work::skip;
    Thread.ofPlatform().name("agent").start(() -> conclusion.complete(conclude(work, exporter)));
  }

  /** Waits for the run to end. */
  public Conclusion await() {
    return conclusion.join();
  }

  private Conclusion conclude(Work work, Exporter exporter) {
    String run = view.latest(RunStarted.class).orElseThrow().run();
    try (ledger) {
      RunEnded end = (RunEnded) ledger.append(Provenance.HARNESS, finish(work)).event();
      return new Conclusion(
          run,
          end,
          view.latest(VerdictReached.class).orElseThrow(),
          Optional.of(exporter.export(view)));
    } catch (IOException | RuntimeException | Error e) {
      // With no evidence to show for it, nothing is green.
      return new Conclusion(
          run,
          new RunEnded(Stop.ERROR, "no bundle could be written: " + explain(e)),
          new VerdictReached(Verdict.UNPROVEN, "", List.of()),
          Optional.empty());
    }
  }

  private RunEnded finish(Work work) {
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

  private static String explain(Throwable failure) {
    LoggerFactory.getLogger(Session.class).error("The run failed", failure);
    return switch (failure) {
      case IOException _,
          UncheckedIOException _,
          LedgerException _,
          DamageException _,
          UsageException _ ->
          String.valueOf(failure.getMessage());
      default -> "a fault in Assay, " + failure + "; the log in the state folder has more";
    };
  }

  @Override
  public void subscribe(Consumer<Update> listener) {
    ledger.listen(entry -> listener.accept(new Update.Recorded(entry)));
    progress.listen(() -> listener.accept(new Update.Progressed()));
    var _ = conclusion.thenAccept(ended -> listener.accept(new Update.Finished(ended)));
  }

  @Override
  public void send(Request request) {
    switch (request) {
      case Request.Answer answer -> questions.take(answer);
      case Request.Leave leave -> questions.take(leave);
      case Request.Skip _ -> skip.run();
      case Request.Cancel _ -> cancellation.cancel();
    }
  }

  @Override
  public Records records() {
    return records;
  }

  @Override
  public String progress() {
    return progress.read();
  }

  @Override
  public boolean isLive() {
    return true;
  }
}
