package dev.assay.team;

import java.io.IOException;
import java.util.stream.IntStream;
import dev.assay.verify.BundleFiles;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Event.TaskLeft;
import java.util.concurrent.Semaphore;
import dev.assay.projection.Teamwork;
import dev.assay.exec.Cancellation;
import dev.assay.verify.Words;
import dev.assay.verify.Verdict;
import dev.assay.ledger.Event.WorkerStarted;
import java.util.List;
import java.util.Map;
import java.util.Set;
import dev.assay.config.Settings;
import dev.assay.session.Job;
import dev.assay.ledger.Ledger;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import dev.assay.config.Setting;
import dev.assay.ledger.TeamTask;
import java.util.Optional;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

/** Has workers do a graph of tasks, each as soon as what it needs has landed and there is room. */
final class Schedule {
  private static final List<String> WAYS = List.of("", "Make the smallest change that does it.", "Write the tests first.", "Before you edit, think through the cases at the edges.");

  private final Crew crew;
  private final Ledger ledger;
  private final MergeQueue queue;
  private final Cancellation cancellation;
  private final Semaphore room;
  private final int redundancy;

  Schedule(Crew crew, Ledger ledger, MergeQueue queue, Settings settings, Cancellation cancellation) {
    this.crew = crew;
    this.ledger = ledger;
    this.queue = queue;
    this.cancellation = cancellation;
    this.room = new Semaphore(settings.count(Setting.CONCURRENCY), true);
    this.redundancy = settings.count(Setting.REDUNDANCY);
  }

  /** Returns when each has landed or been left. {@code background} goes with every task. */
  void carryOut(List<TeamTask> tasks, String background) {
    Set<String> done = Teamwork.done(ledger.records());
    Set<String> left = ledger.records().every(TaskLeft.class).stream().map(TaskLeft::task).collect(toSet());
    Map<String, CompletableFuture<Boolean>> landed = tasks.stream().collect(toMap(TeamTask::name, _ -> new CompletableFuture<>()));
    var _ = Crew.together(tasks.stream().<Callable<Boolean>>map(task -> () -> {
      CompletableFuture<Boolean> own = requireNonNull(landed.get(task.name()));
      try {
        return own.complete(done.contains(task.name()) || (!left.contains(task.name()) && see(task, background, landed)));
      } finally {
        own.complete(false);
      }
    }).toList(), Integer.MAX_VALUE);
  }

  private boolean see(TeamTask task, String background, Map<String, CompletableFuture<Boolean>> landed) throws IOException {
    List<String> lacking = task.needs().stream().filter(need -> !requireNonNull(landed.get(need)).join()).toList();
    cancellation.check();
    Optional<String> failure = lacking.isEmpty() ? work(task, background) : Optional.of("it needs " + Words.some(lacking) + ", which did not land");
    failure.ifPresent(why -> ledger.append(Provenance.HARNESS, new TaskLeft(task.name(), false, why)));
    return failure.isEmpty();
  }

  private Optional<String> work(TeamTask task, String background) throws IOException {
    List<Crew.Report> reports = Crew.together(IntStream.range(0, redundancy).<Callable<Crew.Report>>mapToObj(way -> () -> attempt(task, way, background)).toList(), redundancy);
    cancellation.check();
    String best = reports.size() == 1 ? reports.getFirst().ended().name() : Merit.best(reports.stream().map(report -> Merit.of(report.ended().name(), report.records())).toList(), ledger).name();
    Crew.Report work = reports.stream().filter(report -> report.ended().name().equals(best)).findFirst().orElseThrow();
    if (work.isCompleted() && work.ended().verdict() == Verdict.UNCHANGED) {
      ledger.append(Provenance.HARNESS, new TaskLeft(task.name(), true, "its worker changed nothing"));
      return Optional.empty();
    }
    return (work.isVerified() ? queue.land(task, lastBase(best).orElseThrow(), work) : Optional.of(work.outcome()))
        .map(why -> why + (work.ended().files().isEmpty() ? "" : "\nIts work is in the bundle: " + BundleFiles.WORKERS + "/" + work.ended().run() + "/" + BundleFiles.PATCH));
  }

  private Crew.Report attempt(TeamTask task, int way, String background) throws InterruptedException {
    String name = task.name() + (redundancy == 1 ? "" : "." + (way + 1));
    room.acquire();
    try {
      cancellation.check();
      // A worker that began before a kill keeps the base that it had.
      String base = lastBase(name).orElse(queue.tree());
      return crew.run(new Assignment(name, new Job.Errand(task.text(), Optional.empty(), (background + "\n" + WAYS.get(way % WAYS.size())).strip())).in(base, base));
    } finally {
      room.release();
    }
  }

  private Optional<String> lastBase(String worker) {
    return ledger.records().every(WorkerStarted.class).reversed().stream().filter(started -> started.name().equals(worker)).map(WorkerStarted::base).findFirst();
  }
}
