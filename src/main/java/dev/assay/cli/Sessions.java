package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.command.Commands;
import dev.assay.command.Setup;
import dev.assay.config.Folders;
import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.ledger.Records;
import dev.assay.model.Lineup;
import dev.assay.model.ModelException;
import dev.assay.session.Conclusion;
import dev.assay.session.Job;
import dev.assay.session.PastRun;
import dev.assay.session.Request;
import dev.assay.session.Resuming;
import dev.assay.session.RunStore;
import dev.assay.session.Session;
import dev.assay.session.StoredRun;
import dev.assay.session.Update;
import dev.assay.ui.FrontEnd;
import dev.assay.verify.Verification;
import dev.assay.verify.Verifier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Opens a session, shows it until it closes, and turns its end into an exit code. */
final class Sessions {
  private static final int MOST_LINES = 10_000;

  private final Host host;
  private final Args args;
  private final Project project;
  private final FrontEnds frontEnds;
  private Optional<Session.Step> resuming = Optional.empty();
  private volatile Optional<Records> lastRun = Optional.empty();

  Sessions(Host host, Args args, Project project) {
    this.host = host;
    this.args = args;
    this.project = project;
    this.frontEnds = new FrontEnds(host, project.preferences());
  }

  /**
   * For a command line that asks for a task or a session, which may continue the workspace's last.
   */
  static Sessions open(Host host, Args args) throws IOException {
    Project project = Project.open(host, args);
    Optional<StoredRun> last =
        args.has(Flag.CONTINUE) || Commands.concernsEarlierRuns(args.operand())
            ? new RunStore(project.folders()).sessions(project.root()).findFirst()
            : Optional.empty();
    if (last.isEmpty()) {
      if (args.has(Flag.CONTINUE)) {
        throw new UsageException("There is no session to continue in " + project.root());
      }
      return new Sessions(host, args, project);
    }
    // The model carries over. What it may do does not.
    Map<String, String> options = new HashMap<>(last.get().launch().options());
    options.keySet().retainAll(Args.OF_THE_MODEL.stream().map(Setting::flag).toList());
    Args all = args.under(options, host);
    Sessions sessions = new Sessions(host, all, Project.open(host, all));
    sessions.resuming = Optional.of(session -> Resuming.takeUp(session, last.get(), false));
    return sessions;
  }

  /** Goes on with a run, in its own workspace and under the flags that it had. */
  static Exit resume(Host host, Args args)
      throws IOException, ModelException, InterruptedException {
    StoredRun run = new RunStore(Folders.from(host.environment())).require(args.operand());
    Args all = args.under(run.launch().options(), host);
    Sessions sessions =
        new Sessions(
            host, all, Project.open(host, Path.of(run.launch().workspace()), all.settings()));
    sessions.resuming = Optional.of(session -> Resuming.takeUp(session, run, true));
    if (sessions.frontEnds.isAttended()) {
      return sessions.converse();
    } else if (run.isSigned()
        && Verifier.verify(run.folder()) instanceof Verification.Intact intact) {
      PastRun past = PastRun.of(run.folder(), intact);
      if (!past.conclusion().leftWorkUndone()) {
        sessions.frontEnds.lines().show(past);
        host.out().flush();
        host.err()
            .println(
                "assay: that run had ended, so there was nothing to resume. To go on from it off a"
                    + " terminal, give assay the line /resume "
                    + run.name()
                    + " and then a task");
        return Exit.of(past.conclusion());
      }
    }
    return sessions.scripted(
        sessions.frontEnds.lines(), false, sessions.project::lineup, List.of());
  }

  /** What the person types, or off a terminal, each line of the input. */
  Exit converse() throws IOException, ModelException, InterruptedException {
    if (frontEnds.isAttended()) {
      show(
          frontEnds.forSession(project),
          true,
          project::lineup,
          Optional.empty(),
          session -> {
            Setup.ifNeeded(session);
            resuming.orElse(_ -> {}).take(session);
          });
      return Exit.OK;
    }
    // All of it first, since a signal could not end a session that waits on its input.
    List<Session.Step> lines =
        new String(Job.LIMIT.require(host.in(), "Standard input"), UTF_8)
            .replaceFirst("^\uFEFF", "")
            .lines()
            .filter(line -> !line.isBlank())
            .limit(MOST_LINES + 1)
            .<Session.Step>map(line -> session -> session.enter(line))
            .toList();
    if (lines.size() > MOST_LINES) {
      throw new UsageException(
          "Standard input has over 10,000 lines, and each would be a task. For one task, name the"
              + " file in it");
    } else if (lines.isEmpty()) {
      throw new UsageException(
          "A session needs a terminal, or tasks on standard input. For one task: assay \"fix the"
              + " failing test\". To watch a run with no model: assay demo");
    }
    return scripted(frontEnds.lines(), false, project::lineup, lines);
  }

  /** One task, or one slash command. */
  Exit task(String text) throws IOException, ModelException, InterruptedException {
    Optional<String> flag = Commands.flagFor(text);
    if (flag.isPresent()) {
      throw new UsageException(
          "That lasts for one session, and this one would end at once. Give "
              + flag.get()
              + " with the task");
    }
    Optional<Session.Step> command = Commands.parse(text);
    return command.isPresent()
        ? scripted(
            frontEnds.lines(), frontEnds.isAttended(), project::lineup, List.of(command.get()))
        : job(new Job.Task(text));
  }

  Exit job(Job job) throws IOException, ModelException, InterruptedException {
    return job(job, project.lineup(job.text()));
  }

  Exit job(Job job, Lineup lineup) throws IOException, ModelException, InterruptedException {
    return scripted(
        frontEnds.best(),
        frontEnds.isAttended(),
        _ -> lineup,
        List.of(session -> session.start(job)));
  }

  /** With nobody to ask, whatever the terminal. */
  Exit headless(Job job, FrontEnd frontEnd)
      throws IOException, ModelException, InterruptedException {
    return scripted(
        frontEnd,
        false,
        project::lineup,
        List.of(
            session -> session.start(job),
            session -> lastRun = Optional.of(session.runs().getLast())));
  }

  /** That of {@link #headless}, unless it was cancelled. */
  Optional<Records> lastRun() {
    return lastRun;
  }

  /** A hook or a pipeline has nobody to look at a screen, even where it has a terminal. */
  Exit gates(String title) throws IOException, ModelException, InterruptedException {
    boolean isCi = args.command() == Command.CI;
    return scripted(
        isCi ? frontEnds.lines() : frontEnds.best(),
        !isCi && frontEnds.isAttended(),
        project::lineup,
        List.of(session -> session.start(new Job.Gates(title))));
  }

  /**
   * Does one job with nothing shown and nobody to ask, and returns its records. It is cancelled
   * once {@code overdue} completes.
   */
  Records unwatched(Job job, Lineup lineup, CompletableFuture<?> overdue)
      throws IOException, ModelException, InterruptedException {
    List<Records> begun = new ArrayList<>();
    FrontEnd blind =
        feed -> {
          var _ = overdue.thenRun(() -> feed.send(new Request.Cancel()));
          for (Update update = feed.take();
              !(update instanceof Update.Closed);
              update = feed.take()) {
            if (update instanceof Update.Began(Records records)) {
              begun.add(records);
            }
          }
        };
    scripted(blind, false, _ -> lineup, List.of(session -> session.start(job)));
    if (begun.isEmpty()) {
      throw new InterruptedException();
    }
    return begun.getFirst();
  }

  private Exit scripted(
      FrontEnd frontEnd, boolean attended, Launcher.ModelSource models, List<Session.Step> steps)
      throws IOException, ModelException, InterruptedException {
    return show(
        frontEnd, attended, models, Optional.of(steps.iterator()), resuming.orElse(_ -> {}));
  }

  private Exit show(
      FrontEnd frontEnd,
      boolean attended,
      Launcher.ModelSource models,
      Optional<Iterator<Session.Step>> script,
      Session.Step first)
      throws IOException, ModelException, InterruptedException {
    Session session =
        new Session(
            new Launcher(
                host,
                args,
                project,
                attended,
                models,
                new Household(project, List.of()),
                Optional.empty()),
            project.preferences(),
            Commands::parse,
            script);
    host.onStopSignal().accept(() -> session.send(new Request.Close()));
    session.open(first);
    Optional<Conclusion> last;
    try {
      frontEnd.show(session);
    } finally {
      // If the front end failed, a run must not go on unwatched, nor end without its bundle.
      session.send(new Request.Close());
      last = await(session);
    }
    return last.map(Exit::of).orElse(Exit.OK);
  }

  private static Optional<Conclusion> await(Session session)
      throws IOException, ModelException, InterruptedException {
    try {
      return session.await();
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case IOException io -> throw io;
        case ModelException model -> throw model;
        case RuntimeException unchecked -> throw unchecked;
        case null, default -> throw new IllegalStateException(e.getCause());
      }
    }
  }
}
