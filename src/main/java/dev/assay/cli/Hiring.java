package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.exec.Trash;
import dev.assay.gate.run.Report;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.ReviewNoted;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WorkTraced;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.model.ModelException;
import dev.assay.projection.Conversation;
import dev.assay.projection.Narration;
import dev.assay.projection.RunView;
import dev.assay.projection.Teamwork;
import dev.assay.session.Job;
import dev.assay.session.Request;
import dev.assay.session.RunStore;
import dev.assay.session.Session;
import dev.assay.session.StoredRun;
import dev.assay.session.Update;
import dev.assay.team.Assignment;
import dev.assay.team.Crew;
import dev.assay.verify.Chain;
import dev.assay.verify.DamageException;
import dev.assay.verify.Sha256;
import dev.assay.verify.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import org.slf4j.LoggerFactory;

/**
 * Starts the workers of one run, each as a session of its own, and records how each ends. Safe for
 * any thread.
 */
final class Hiring implements Crew {
  private static final int LONGEST_REPLY = 20_000;

  private final Commission parent;
  private final Workbench bench;
  private final Ledger ledger;
  private final Records records;

  Hiring(Commission parent, Workbench bench) {
    this.parent = parent;
    this.bench = bench;
    this.ledger = bench.parts().ledger();
    this.records = ledger.records();
  }

  @Override
  public Report run(Assignment assignment) {
    try {
      Optional<WorkerStarted> earlier =
          records.every(WorkerStarted.class).reversed().stream()
              .filter(started -> isFor(assignment, started))
              .findFirst();
      Optional<WorkerEnded> ended = earlier.flatMap(this::endOf);
      if (ended.isPresent()) {
        return new Report(
            ended.get(),
            ended.filter(end -> end.head() != null).flatMap(end -> records.worker(end.run())));
      } else if (earlier.isPresent() && canGoOn(earlier.get())) {
        return see(assignment, earlier.get(), true);
      }
      earlier.ifPresent(lost -> died(lost, "it was cut off, and its files are gone"));
      bench.parts().cancellation().check();
      bench.gates().awaitBase();
      String start =
          assignment.apart().isPresent()
              ? assignment.apart().get().start()
              : bench.snapshots().capture();
      Entry entry =
          ledger.append(
              Provenance.HARNESS,
              new WorkerStarted(
                  assignment.name(),
                  RunStore.newName(),
                  assignment.job().text(),
                  assignment.apart().map(Assignment.Apart::base).orElse(start),
                  start,
                  assignment.apart().isPresent()));
      return see(assignment, (WorkerStarted) entry.event(), true);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private static boolean isFor(Assignment assignment, WorkerStarted started) {
    return started.name().equals(assignment.name())
        && assignment.apart().stream()
            .allMatch(new Assignment.Apart(started.base(), started.start())::equals);
  }

  private Optional<WorkerEnded> endOf(WorkerStarted started) {
    return records.every(WorkerEnded.class).stream()
        .filter(end -> end.run().equals(started.run()))
        .findFirst();
  }

  private boolean canGoOn(WorkerStarted started) throws IOException {
    StoredRun run = parent.run().worker(started.run());
    return run.isSigned()
        || (run.hasBegun() && Files.isDirectory(Path.of(run.launch().workspace())));
  }

  /**
   * Ends the workers that a kill cut off and nothing has taken up, so that what they did is in the
   * bundle.
   */
  void endOrphans() throws IOException {
    for (WorkerStarted started : records.every(WorkerStarted.class)) {
      if (endOf(started).isEmpty()) {
        var _ =
            canGoOn(started)
                ? see(Assignment.of(started), started, false)
                : died(started, "it was cut off, and its files are gone");
      }
    }
  }

  /** Sees a worker to its end, from wherever it has got to. */
  private Report see(Assignment assignment, WorkerStarted started, boolean goOn) {
    StoredRun run = parent.run().worker(started.run());
    List<String> offered = new CopyOnWriteArrayList<>();
    try {
      Optional<String> failure =
          run.isSigned()
              ? Optional.empty()
              : work(post(assignment, started, run, offered), started, goOn);
      if (!run.isSigned()) {
        return died(started, failure.orElse("it left no bundle"));
      }
      Report report = ended(started, run, offered);
      Trash.delete(run.workTree());
      return report;
    } catch (IOException
        | ModelException
        | UsageException
        | DamageException
        | UncheckedIOException e) {
      return endOf(started)
          .map(end -> new Report(end, records.worker(end.run())))
          .orElseGet(() -> died(started, String.valueOf(e.getMessage())));
    }
  }

  private Post post(
      Assignment assignment, WorkerStarted started, StoredRun run, List<String> offered) {
    Entry entry =
        records.entries(WorkerStarted.class).stream()
            .filter(each -> each.event().equals(started))
            .findFirst()
            .orElseThrow();
    BaseSealed seal = records.last(BaseSealed.class).orElseThrow();
    return new Post(
        assignment,
        run,
        Sha256.of(ledger.chain().line(entry.seq())),
        new BaseSealed(started.base(), started.start(), seal.gates(), seal.checks()),
        parent.purse(),
        offered);
  }

  /** Returns what its session says went wrong. */
  private Optional<String> work(Post post, WorkerStarted started, boolean goOn)
      throws IOException, ModelException {
    StoredRun run = post.run();
    boolean resumes = run.hasBegun();
    Files.createDirectories(run.notes());
    Path root =
        resumes
            ? Path.of(run.launch().workspace())
            : started.isApart()
                ? bench.snapshots().layOut(run.workTree(), started.start(), run.baseFile())
                : bench.snapshots().share(run.baseFile());
    Map<Setting, String> changes = new HashMap<>(post.assignment().settings());
    if (!changes.containsKey(Setting.MODEL)) {
      parent
          .lineup()
          .ifPresent(lineup -> {
            changes.putAll(lineup.route());
            changes.put(Setting.MODEL, lineup.main().name());
          });
    }
    // Sixteen copies of a large repository's outlines would not fit in memory.
    changes.putAll(started.isApart() ? Map.of(Setting.REPO_MAP, "false") : Map.of());
    Project project = parent.project().forWorker(root, parent.settings(), changes);
    Job job = resumes ? new Job.Resume(started.task(), run, goOn) : post.assignment().job();
    Session session =
        new Session(
            new Launcher(
                parent.host(),
                parent.given().forWorker(),
                project,
                bench.parts().questions().isAttended(),
                project::lineup,
                parent.household(),
                Optional.of(post)),
            project.preferences(),
            _ -> Optional.empty(),
            Optional.of(List.<Session.Step>of(each -> each.start(job)).iterator()));
    session.open(_ -> {});
    try (var _ = bench.parts().cancellation().onCancel(() -> session.send(new Request.Close()))) {
      watch(session, started);
      return session.await().map(conclusion -> conclusion.end().message());
    } catch (ExecutionException e) {
      LoggerFactory.getLogger(Hiring.class).warn("Worker {} could not start", started.name(), e);
      return Optional.ofNullable(requireNonNullElse(e.getCause(), e).getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of("it was interrupted");
    } finally {
      session.send(new Request.Close());
    }
  }

  private void watch(Session session, WorkerStarted started) throws InterruptedException {
    for (Update update = session.take();
        !(update instanceof Update.Closed);
        update = session.take()) {
      switch (update) {
        case Update.Began(Records own) -> records.adopt(started.run(), own);
        case Update.Recalled recalled -> records.adopt(started.run(), recalled.records());
        case Update.Recorded(Entry entry) when entry.event() instanceof PersonAsked asked ->
            session.send(pass(started.name(), entry.seq(), asked));
        default -> {}
      }
    }
  }

  /** The person is asked by the parent, one question at a time. */
  private Request pass(String worker, int record, PersonAsked asked) {
    return bench
        .parts()
        .questions()
        .ask(
            new PersonAsked(
                asked.approval(),
                worker + " asks: " + asked.question(),
                asked.detail(),
                asked.kind()))
        .<Request>map(
            answer -> new Request.Answer(record, answer.agreed(), answer.always(), answer.text()))
        .orElseGet(Request.Leave::new);
  }

  private Report ended(WorkerStarted started, StoredRun run, List<String> tools)
      throws IOException {
    Chain chain = Chain.read(run.folder());
    Records own =
        records
            .worker(started.run())
            .orElseThrow(() -> new IOException("its ledger cannot be read"));
    RunView view = new RunView();
    own.all().forEach(view::accept);
    RunEnded end = own.last(RunEnded.class).orElseThrow();
    VerdictReached verdict = own.last(VerdictReached.class).orElseThrow();
    String findings =
        own.entries(ReviewNoted.class).stream()
            .map(Narration::whole)
            .map(row -> "\n" + row.label() + ": " + row.text())
            .collect(joining());
    return report(
        new WorkerEnded(
            started.name(),
            started.run(),
            chain.head(),
            end.stop(),
            end.message(),
            verdict.verdict(),
            verdict.tree(),
            Teamwork.gates(view),
            own.last(WorkTraced.class).map(WorkTraced::files).orElse(List.of()),
            List.copyOf(tools),
            Conversation.clip(
                own.last(ModelReplied.class).map(ModelReplied::text).orElse("") + findings,
                LONGEST_REPLY),
            view.spending().steps(),
            view.spending().tally().asUsage(),
            view.elapsed(Instant.now()).toMillis()),
        Optional.of(own));
  }

  private Report died(WorkerStarted started, String why) {
    return report(
        new WorkerEnded(
            started.name(),
            started.run(),
            null,
            Stop.ERROR,
            why,
            Verdict.UNPROVEN,
            "",
            "",
            List.of(),
            List.of(),
            "",
            0,
            null,
            0),
        Optional.empty());
  }

  private Report report(WorkerEnded ended, Optional<Records> own) {
    return new Report((WorkerEnded) ledger.append(Provenance.HARNESS, ended).event(), own);
  }
}
