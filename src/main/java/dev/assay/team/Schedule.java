package dev.assay.team;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.exec.Cancellation;
import dev.assay.gate.GateEngine;
import dev.assay.ledger.Event.TaskLeft;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.ledger.TeamTask;
import dev.assay.projection.Teamwork;
import dev.assay.session.Job;
import dev.assay.session.TaskRun;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.stream.IntStream;

/**
 * Has workers do a graph of tasks, in order, each as soon as what it needs has landed and there is
 * room.
 */
final class Schedule {
  private static final List<String> WAYS =
      List.of(
          "",
          "Make the smallest change that does it.",
          "Write the tests first.",
          "Before you edit, think through the cases at the edges.");

  private final Crew crew;
  private final Ledger ledger;
  private final MergeQueue queue;
  private final Cancellation cancellation;
  private final List<Records> earlier;
  private final int concurrency;
  private final int redundancy;

  /** {@code earlier} are the session's runs before this one. */
  Schedule(
      Crew crew, TaskRun.Parts parts, MergeQueue queue, Settings settings, List<Records> earlier) {
    this.crew = crew;
    this.ledger = parts.ledger();
    this.cancellation = parts.cancellation();
    this.queue = queue;
    this.earlier = earlier;
    this.concurrency = settings.count(Setting.CONCURRENCY);
    this.redundancy = settings.count(Setting.REDUNDANCY);
  }

  /**
   * Returns when each has landed or been left. A task comes after those that it needs. {@code
   * background} goes with every one.
   */
  void carryOut(List<TeamTask> tasks, String background) {
    Set<String> done = Teamwork.done(ledger.records());
    Set<String> left =
        ledger.records().every(TaskLeft.class).stream().map(TaskLeft::task).collect(toSet());
    Map<String, CompletableFuture<Boolean>> landed = new LinkedHashMap<>();
    try (ExecutorService threads = Crew.threads(Math.max(1, concurrency / redundancy))) {
      for (TeamTask task : tasks) {
        Map<String, CompletableFuture<Boolean>> needs =
            task.needs().stream().collect(toMap(need -> need, landed::get));
        landed.put(
            task.name(),
            done.contains(task.name()) || left.contains(task.name())
                ? CompletableFuture.completedFuture(done.contains(task.name()))
                : allOf(needs.values())
                    .thenApplyAsync(
                        _ ->
                            see(
                                task,
                                background,
                                task.needs().stream()
                                    .filter(need -> !requireNonNull(needs.get(need)).join())
                                    .toList()),
                        threads));
      }
      GateEngine.await(allOf(landed.values()));
    }
  }

  private static CompletableFuture<?> allOf(Collection<CompletableFuture<Boolean>> all) {
    return CompletableFuture.allOf(all.toArray(CompletableFuture<?>[]::new));
  }

  /** Says whether the task is done. {@code lacking} are those that it needs and that are not. */
  private boolean see(TeamTask task, String background, List<String> lacking) {
    cancellation.check();
    Optional<String> failure =
        lacking.isEmpty()
            ? finishedEarlier(task)
                .map(work -> land(task, work))
                .orElseGet(() -> work(task, background))
            : Optional.of("it needs " + Words.some(lacking) + ", which did not land");
    failure.ifPresent(
        why -> ledger.append(Provenance.HARNESS, new TaskLeft(task.name(), false, why)));
    return failure.isEmpty();
  }

  /**
   * What a run that stopped had verified and not landed is not done again. The queue checks it as
   * any other.
   */
  private Optional<Records> finishedEarlier(TeamTask task) {
    return earlier.reversed().stream()
        .takeWhile(
            run -> run.start().kind().isATeams() && !Teamwork.done(run).contains(task.name()))
        .flatMap(run ->
            run.every(WorkerEnded.class).stream()
                .filter(worker ->
                    worker.stop() == Stop.COMPLETED
                        && worker.verdict() == Verdict.VERIFIED
                        && worker.name().replaceFirst("\\.\\d$", "").equals(task.name()))
                .flatMap(worker -> run.worker(worker.run()).stream()))
        .filter(work -> work.start().task().equals(task.text()))
        .min(Comparator.comparing(work -> Merit.of("", Optional.of(work)), Merit.ORDER));
  }

  private Optional<String> work(TeamTask task, String background) {
    List<Crew.Report> reports =
        Crew.together(
            IntStream.range(0, redundancy)
                .<Callable<Crew.Report>>mapToObj(way -> () -> attempt(task, way, background))
                .toList(),
            concurrency);
    cancellation.check();
    String best =
        reports.size() == 1
            ? reports.getFirst().ended().name()
            : Merit.best(
                    reports.stream()
                        .map(report -> Merit.of(report.ended().name(), report.records()))
                        .toList(),
                    ledger)
                .name();
    Crew.Report work =
        reports.stream()
            .filter(report -> report.ended().name().equals(best))
            .findFirst()
            .orElseThrow();
    if (work.isCompleted() && work.ended().verdict() == Verdict.UNCHANGED) {
      Optional<String> denial =
          work.records()
              .flatMap(run -> run.last(ToolDenied.class))
              .map(denied ->
                  "its worker changed nothing, and a call was denied: " + denied.reason());
      if (denial.isEmpty()) {
        ledger.append(
            Provenance.HARNESS, new TaskLeft(task.name(), true, "its worker changed nothing"));
      }
      return denial;
    }
    return (work.isVerified()
            ? land(task, work.records().orElseThrow())
            : Optional.of(work.outcome()))
        .map(why ->
            why
                + (work.ended().files().isEmpty()
                    ? ""
                    : "\nIts work is in the bundle: "
                        + BundleFiles.WORKERS
                        + "/"
                        + work.ended().run()
                        + "/"
                        + BundleFiles.PATCH));
  }

  private Optional<String> land(TeamTask task, Records work) {
    try {
      return queue.land(task, work);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private Crew.Report attempt(TeamTask task, int way, String background) {
    String name = task.name() + (redundancy == 1 ? "" : "." + (way + 1));
    // A worker that began before a kill keeps the base that it had.
    String base =
        ledger.records().every(WorkerStarted.class).reversed().stream()
            .filter(started -> started.name().equals(name))
            .map(WorkerStarted::base)
            .findFirst()
            .orElse(queue.tree());
    return crew.run(
        new Assignment(
                name,
                new Job.Errand(
                    task.text(),
                    Optional.empty(),
                    (background + "\n" + WAYS.get(way % WAYS.size())).strip()))
            .in(base, base));
  }
}
