package dev.assay.team;

import java.io.IOException;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Event.TaskLeft;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.workspace.Store;
import dev.assay.exec.Cancellation;
import java.util.List;
import dev.assay.ledger.Event.BranchMoved;
import dev.assay.workspace.Branch;
import dev.assay.workspace.Merge;
import dev.assay.session.Job;
import dev.assay.ledger.Ledger;
import dev.assay.projection.Conversation;
import dev.assay.ledger.TeamTask;
import java.util.Optional;
import dev.assay.gate.GateEngine;

import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lands verified work on the run's branch, one task at a time. Every tree that lands has itself
 * been verified against the one before it. Safe for any thread.
 */
final class MergeQueue {
  private static final int MOST_REPAIRS = 2;
  private static final int LONGEST_SUBJECT = 72;
  private static final int LONGEST_PATCH = 20_000;

  private final Crew crew;
  private final Ledger ledger;
  private final Store store;
  private final Branch branch;
  private final GateEngine gates;
  private final Cancellation cancellation;
  private final Lock turn = new ReentrantLock(true);
  private volatile BranchMoved tip;

  /** The ledger has the branch's start. A move that a kill came in the midst of is finished now. */
  MergeQueue(Crew crew, Ledger ledger, Store store, Branch branch, GateEngine gates, Cancellation cancellation) throws IOException {
    this.crew = crew;
    this.ledger = ledger;
    this.store = store;
    this.branch = branch;
    this.gates = gates;
    this.cancellation = cancellation;
    this.tip = ledger.records().last(BranchMoved.class).orElseThrow();
    follow();
  }

  /** The tree that has landed so far. */
  String tree() {
    return tip.tree();
  }

  /** Returns why the work did not land, if it did not. {@code base} is the tree that it was verified against. */
  Optional<String> land(TeamTask task, String base, Crew.Report work) throws IOException {
    turn.lock();
    try {
      cancellation.check();
      return base.equals(tree()) ? advance(task, work) : merge(task, Merge.of(store, base, tree(), work.ended().tree()), work);
    } finally {
      turn.unlock();
    }
  }

  /** The queue waits during a repair, so that what is repaired cannot be overtaken. */
  private Optional<String> merge(TeamTask task, Merge merge, Crew.Report work) throws IOException {
    String problem = "Your change conflicts with what has landed since, in " + String.join(", ", merge.conflicts()) + ". Text files there have conflict markers; any other is as it landed.";
    if (merge.conflicts().isEmpty() && merge.tree().equals(tree())) {
      ledger.append(Provenance.HARNESS, new TaskLeft(task.name(), true, "the same change had landed already"));
      return Optional.empty();
    } else if (merge.conflicts().isEmpty()) {
      Crew.Report check = crew.run(new Assignment(task.name() + " merge", new Job.Gates("Judge " + task.name() + " with what has landed")).in(tree(), merge.tree()));
      if (check.isVerified()) {
        return advance(task, check);
      }
      problem = "Your change merges with what has landed since, but the result is " + check.outcome();
    }
    String start = merge.tree();
    for (int repair = 1; repair <= MOST_REPAIRS; repair++) {
      cancellation.check();
      Crew.Report repaired = crew.run(new Assignment(task.name() + " repair " + repair, new Job.Errand(task.text(), Optional.empty(), briefing(problem, work))).in(tree(), start));
      start = repaired.ended().tree().isEmpty() || repaired.ended().tree().equals(tree()) ? start : repaired.ended().tree();
      List<String> marked = merge.unresolvedIn(store.tree(start));
      if (repaired.isVerified() && marked.isEmpty()) {
        return advance(task, repaired);
      }
      problem = marked.isEmpty() ? "The last repair was " + repaired.outcome() : "Conflict markers remain in " + String.join(", ", marked) + ".";
    }
    cancellation.check();
    return Optional.of("it could not be merged in " + MOST_REPAIRS + " repairs. " + problem);
  }

  private static String briefing(String problem, Crew.Report work) {
    return "That task was done once, and the result has been merged into these files. " + problem
        + "\nPut it right, so that both the task and the other work hold. The change, as it was first made:\n"
        + Conversation.clip(work.records().flatMap(run -> run.last(ChangeCaptured.class)).map(ChangeCaptured::patch).orElse(""), LONGEST_PATCH);
  }

  /** The record comes before the move, so that a resumed run knows of every commit on the branch. */
  private Optional<String> advance(TeamTask task, Crew.Report verified) throws IOException {
    String tree = verified.ended().tree();
    String first = task.text().strip().lines().findFirst().orElse(task.name());
    String subject = first.length() > LONGEST_SUBJECT ? first.substring(0, LONGEST_SUBJECT - 3) + "..." : first;
    String commit;
    try {
      commit = branch.commit(tip.commit(), tree, store.differences(tree(), tree, ""),
          subject + (subject.equals(task.text().strip()) ? "" : "\n\n" + task.text().strip()) + "\n\nAssay-Run: " + ledger.name() + "\nAssay-Worker: " + verified.ended().run() + "\n");
    } catch (IOException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
    tip = (BranchMoved) ledger.append(Provenance.HARNESS, new BranchMoved(branch.name(), commit, tree, task.name())).event();
    follow();
    return Optional.empty();
  }

  private void follow() throws IOException {
    gates.stage(tip.tree());
    branch.moveTo(tip.commit(), ledger.records().every(BranchMoved.class).stream().map(BranchMoved::commit).toList());
  }
}
