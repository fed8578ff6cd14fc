package dev.assay.gate;

import dev.assay.exec.Cancellation;
import dev.assay.exec.Programs;
import dev.assay.exec.Shell;
import dev.assay.gate.run.GateRunner;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Ledger;
import dev.assay.workspace.Inventory;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * The gate thread, and the agent thread's way of giving it work. Jobs run in the order given, so
 * the base is captured first, and the baseline overlaps the model's time.
 */
public final class GateEngine implements AutoCloseable {
  /** Opens the workspace's snapshots. That walks every file, so the gate thread does it. */
  public interface Opener {
    Snapshots open() throws IOException;
  }

  private interface Job {
    void run(Judge judge) throws IOException;
  }

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("gates").daemon().factory());
  private final Set<Cancellation> running = ConcurrentHashMap.newKeySet();
  private final Cancellation stopping = new Cancellation();
  private final Cancellation.Subscription subscription;
  private final Future<Judge> judge;
  private final boolean judgesAPatch;

  public GateEngine(
      Ledger ledger,
      Opener snapshots,
      Shell shell,
      Path root,
      Path temporary,
      Terms terms,
      Cancellation cancellation,
      Consumer<String> watcher) {
    judgesAPatch = terms.submission().isPresent();
    subscription = cancellation.onCancel(stopping::cancel);
    judge =
        thread.submit(() -> {
          Snapshots opened = snapshots.open();
          GateRunner runner = new GateRunner(ledger, shell, temporary, stopping, running, watcher);

          return new Judge(ledger, opened, new Programs(shell.environment()), root, runner, terms);
        });
  }

  /** Returns once the base has been captured, with the files that it covers. */
  public Inventory awaitBase() {
    return await(judge).inventory();
  }

  public boolean hasGates() {
    return await(judge).hasGates();
  }

  public boolean judgesAPatch() {
    return judgesAPatch;
  }

  /** Has a tree of the store judged from now on, in place of the workspace, and returns. */
  public void stage(String tree) {
    var _ = submit(judge -> judge.stage(tree));
  }

  /** Starts the baseline and returns. */
  public void startBaseline() {
    var _ = submit(Judge::takeBaseline);
  }

  /** Runs the gates and the ratchet on the workspace as it is. */
  public void examine(int attempt, boolean evenIfUnchanged) {
    await(submit(judge -> judge.examine(attempt, evenIfUnchanged)));
  }

  /**
   * Runs the test gates alone on the workspace as it is, unless they have just run on that tree.
   */
  public List<GateFinished> tryTests() {
    return await(thread.submit(() -> await(judge).tryTests()));
  }

  /**
   * Ends any gate that is running, and records the workspace if it is not as it was last judged.
   */
  public void captureOnly() {
    stopping.cancel();
    await(submit(judge -> judge.capture(judge.nextAttempt())));
  }

  /** Saves the workspace as it is. With no name, the checkpoint is the harness's own. */
  public void checkpoint(String name, String note) {
    await(submit(judge -> judge.waypoints().checkpoint(name, note)));
  }

  /** Records which of the changes that were last captured are the run's own, for undo. */
  public void trace() {
    await(submit(Judge::trace));
  }

  /**
   * Ends the gate commands that are running now, and lets the run go on. Any thread may call it.
   */
  public void skip() {
    running.forEach(Cancellation::cancel);
  }

  /** Accepts, for this project, what failed on both the base and the tree that was last judged. */
  public void acceptOldFailures() {
    await(submit(Judge::acceptOldFailures));
  }

  /** Whether the workspace is no longer the tree that was last judged. */
  public boolean hasMoved() {
    return await(thread.submit(() -> await(judge).hasMoved()));
  }

  private Future<?> submit(Job job) {
    return thread.submit(() -> {
      job.run(await(judge));
      return null;
    });
  }

  /** Waits for work on another thread, and throws what that threw. */
  public static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw switch (e.getCause()) {
        case RuntimeException unchecked -> unchecked;
        case IOException io -> new UncheckedIOException(io.getMessage(), io);
        case null, default -> new IllegalStateException(e.getCause());
      };
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  /** Ends any gate that is running, and the thread. */
  @Override
  public void close() {
    stopping.cancel();
    subscription.close();
    var _ = submit(Judge::release);
    thread.close();
  }
}
