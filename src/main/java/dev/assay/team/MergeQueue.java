package dev.assay.team;

import dev.assay.exec.Cancellation;
import dev.assay.gate.GateEngine;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.BranchMoved;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.ChangedFile;
import dev.assay.ledger.Event.TaskLeft;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Purpose;
import dev.assay.ledger.Records;
import dev.assay.ledger.TeamTask;
import dev.assay.projection.Conversation;
import dev.assay.session.Job;
import dev.assay.verify.Words;
import dev.assay.workspace.Branch;
import dev.assay.workspace.Merge;
import dev.assay.workspace.Store;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lands verified work on the run's branch, one task at a time. Every tree that lands has been
 * verified against the one before it, in a work tree that no model has touched. Safe for any
 * thread.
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
  MergeQueue(
      Crew crew,
      Ledger ledger,
      Store store,
      Branch branch,
      GateEngine gates,
      Cancellation cancellation)
      throws IOException {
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

  /** Returns why the work of a verified run did not land, if it did not. */
  Optional<String> land(TeamTask task, Records work) throws IOException {
    turn.lock();
    try {
      cancellation.check();
      String own = work.last(VerdictReached.class).orElseThrow().tree();
      Merge merge = Merge.of(store, work.last(BaseSealed.class).orElseThrow().tree(), tree(), own);
      if (!merge.conflicts().isEmpty()) {
        return repair(
            task,
            work,
            merge,
            "Your change conflicts with what has landed since, in "
                + String.join(", ", merge.conflicts())
                + ". Text files there have conflict markers; any other is as it landed.");
      } else if (merge.tree().equals(tree())) {
        ledger.append(
            Provenance.HARNESS,
            new TaskLeft(task.name(), true, "the same change had landed already"));
        return Optional.empty();
      }
      Crew.Report check = check(task, merge.tree());
      return check.isVerified() || merge.tree().equals(own)
          ? advance(task, check)
          : repair(
              task,
              work,
              merge,
              "Your change merges with what has landed since, but the result is "
                  + check.outcome());
    } finally {
      turn.unlock();
    }
  }

  private Crew.Report check(TeamTask task, String merged) {
    Crew.Report check =
        crew.run(
            new Assignment(
                    task.name() + " merge",
                    new Job.Gates("Judge " + task.name() + " with what has landed"))
                .in(tree(), merged));
    cancellation.check();
    return check;
  }

  /** The queue waits meanwhile, so that what is repaired cannot be overtaken. */
  private Optional<String> repair(TeamTask task, Records work, Merge merge, String firstProblem)
      throws IOException {
    String problem = firstProblem;
    String start = merge.tree();
    for (int repair = 1; repair <= MOST_REPAIRS; repair++) {
      Crew.Report repaired =
          crew.run(
              new Assignment(
                      task.name() + " repair " + repair,
                      new Job.Errand(task.text(), Optional.empty(), briefing(problem, work)))
                  .in(tree(), start));
      cancellation.check();
      start =
          repaired.ended().tree().isEmpty() || repaired.ended().tree().equals(tree())
              ? start
              : repaired.ended().tree();
      List<String> marked = merge.unresolvedIn(store.tree(start));
      Optional<String> fault =
          !marked.isEmpty()
              ? Optional.of("Conflict markers remain in " + String.join(", ", marked) + ".")
              : repaired.isVerified()
                  ? dropped(work, repaired.records().orElseThrow())
                  : Optional.of("The last repair was " + repaired.outcome());
      if (fault.isEmpty()) {
        return advance(task, check(task, start));
      }
      problem = fault.get();
    }
    return Optional.of("it could not be merged in " + MOST_REPAIRS + " repairs. " + problem);
  }

  /**
   * The ratchet guards only what has landed, so a repair could pass by taking the task back out.
   */
  private static Optional<String> dropped(Records work, Records repair) {
    Set<String> lost = Merit.passing(work, Purpose.FINAL);
    lost.removeAll(Merit.passing(work, Purpose.BASE));
    lost.removeAll(Merit.passing(repair, Purpose.FINAL));
    return !lost.isEmpty()
        ? Optional.of(
            "The last repair lost tests that the task had made pass: "
                + Words.some(lost)
                + ". Bring them back under those names.")
        : Optional.of("The last repair kept none of the task's changes.")
            .filter(_ -> Collections.disjoint(changed(work), changed(repair)));
  }

  private static List<String> changed(Records run) {
    return run.last(ChangeCaptured.class).orElseThrow().files().stream()
        .map(ChangedFile::path)
        .toList();
  }

  private static String briefing(String problem, Records work) {
    return "That task was done once, and the result has been merged into these files. "
        + problem
        + "\n"
        + "Put it right, so that both the task and the other work hold. The change, as it was first"
        + " made:\n"
        + Conversation.clip(work.last(ChangeCaptured.class).orElseThrow().patch(), LONGEST_PATCH);
  }

  /**
   * Lands a tree that its worker had verified, if the check agrees. The record comes before the
   * move, so that a resumed run knows of every commit on the branch.
   */
  private Optional<String> advance(TeamTask task, Crew.Report check) throws IOException {
    if (!check.isVerified()) {
      return Optional.of(
          "it was verified in its worker's files, but in a fresh copy it is "
              + check.outcome()
              + "\n"
              + "If it needs a new dependency, install that in your workspace and resume the"
              + " run.");
    }
    String tree = check.ended().tree();
    String commit;
    try {
      branch.requireUntouched(commits());
      commit =
          branch.commit(
              tip.commit(), tree, store.differences(tree(), tree, ""), message(task, check));
    } catch (IOException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
    tip =
        (BranchMoved)
            ledger
                .append(
                    Provenance.HARNESS, new BranchMoved(branch.name(), commit, tree, task.name()))
                .event();
    follow();
    return Optional.empty();
  }

  private String message(TeamTask task, Crew.Report check) {
    String text = task.text().strip();
    String first = text.lines().findFirst().orElse(task.name());
    String subject =
        first.length() > LONGEST_SUBJECT ? first.substring(0, LONGEST_SUBJECT - 3) + "..." : first;
    return subject
        + (subject.equals(text) ? "" : "\n\n" + text)
        + "\n\nAssay-Run: "
        + ledger.name()
        + "\nAssay-Check: "
        + check.ended().run()
        + "\n";
  }

  private void follow() throws IOException {
    gates.stage(tip.tree());
    branch.moveTo(tip.commit(), commits());
  }

  private List<String> commits() {
    return ledger.records().every(BranchMoved.class).stream().map(BranchMoved::commit).toList();
  }
}
