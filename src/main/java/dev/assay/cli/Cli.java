package dev.assay.cli;

import dev.assay.bench.Adapters;
import dev.assay.command.Doctor;
import dev.assay.config.Folders;
import dev.assay.config.Preferences;
import dev.assay.config.Trust;
import dev.assay.config.UsageException;
import dev.assay.exec.Programs;
import dev.assay.ledger.LedgerException;
import dev.assay.ledger.Scrubber;
import dev.assay.ledger.TeamTask;
import dev.assay.model.ModelException;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.routing.Hardware;
import dev.assay.routing.RewardLog;
import dev.assay.routing.Router;
import dev.assay.routing.Shortlist;
import dev.assay.session.Job;
import dev.assay.team.TaskFile;
import dev.assay.verify.DamageException;
import dev.assay.verify.Printable;
import dev.assay.verify.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Carries out one command line. Whatever goes wrong ends as one message and an exit code. */
public final class Cli {
  private final Host host;

  public Cli(Host host) {
    this.host = host;
  }

  /** Returns the exit code. */
  public int run(List<String> words) {
    try {
      return dispatch(Args.parse(words).anchoredAt(host)).code();
    } catch (UsageException | InvalidPathException e) {
      return fail(Exit.USAGE, e.getMessage());
    } catch (DamageException e) {
      return fail(Exit.REFUSED, "The evidence is damaged: " + e.getMessage());
    } catch (ModelException | LedgerException | IOException | UncheckedIOException e) {
      return fail(Exit.STOPPED, e.getMessage());
    } catch (CancellationException _) {
      return Exit.CANCELLED.code();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Exit.CANCELLED.code();
    } catch (RuntimeException | Error e) {
      LoggerFactory.getLogger(Cli.class).error("The command failed", e);
      return fail(
          Exit.STOPPED,
          "A fault in Assay: "
              + e
              + ". There is more in "
              + Folders.from(host.environment()).log());
    }
  }

  private int fail(Exit exit, @Nullable String message) {
    host.out().flush();
    host.err()
        .println(
            "assay: "
                + Printable.text(
                    new Scrubber(host.environment(), Set.of()).scrub(String.valueOf(message))));
    return exit.code();
  }

  private Exit dispatch(Args args) throws IOException, ModelException, InterruptedException {
    if (args.has(Flag.HELP)) {
      host.out().print(Help.text());
      return Exit.OK;
    } else if (args.has(Flag.VERSION)) {
      host.out().print(Help.version());
      return Exit.OK;
    } else if (args.command().needsOperand() && args.operand().isBlank()) {
      throw new UsageException(
          switch (args.command()) {
                case COMPLETION -> "Name a shell";
                case RESUME -> "Name a run";
                case SOLVE -> "Name a file";
                case ADAPTER -> "Name a harness";
                default -> "Name a bundle";
              }
              + ". Usage: "
              + args.command().usage());
    } else if (args.command() == Command.TASK && args.operand().isBlank() && !args.isSession()) {
      throw new UsageException("The task is empty");
    }
    return switch (args.command()) {
      case TASK -> {
        Sessions sessions = Sessions.open(host, args);
        yield args.isSession()
            ? sessions.converse()
            : args.has(Flag.GOAL)
                ? sessions.job(new Job.Goal(args.operand()))
                : sessions.task(args.operand());
      }
      case RESUME -> Sessions.resume(host, args);
      case DOCTOR -> {
        List<Row> findings =
            Doctor.examine(
                host.environment(),
                () ->
                    new Preferences(
                        args.settings(), host.environment(), Project.rootOf(host, args)));
        new Printout(host, args).print(findings);
        yield findings.stream().anyMatch(row -> row.tone() == Tone.BAD) ? Exit.USAGE : Exit.OK;
      }
      case SELECT ->
          print(
              args,
              Shortlist.recommend(Hardware.read(new Programs(host.environment()), Path.of("/"))));
      case ROUTING ->
          print(args, new Router(new RewardLog(Folders.from(host.environment()))).learned());
      case CALIBRATE -> new Calibrating(host, args, Project.open(host, args)).run();
      case ACP -> new Editing(host, args).serve();
      case PARALLEL -> {
        Job job = team(args);
        yield sessions(args).job(job);
      }
      case GC -> new Collecting(host, args).run();
      case TRUST -> trust(Project.open(host, args).settings().trust());
      case DEMO -> Demo.run(host, args);
      case GATES -> sessions(args).gates("Run the gates");
      case AUDIT -> new Auditing(host, args, Project.open(host, args)).run();
      case CI -> {
        Exit exit = sessions(args).gates(args.find(Flag.TASK).orElse("Judge the patch"));
        yield args.has(Flag.ADVISE) && (exit == Exit.REFUSED || exit == Exit.UNPROVEN)
            ? Exit.OK
            : exit;
      }
      case INIT -> Init.run(host, Project.open(host, args));
      case SOLVE -> Solving.run(host, args);
      case ADAPTER -> {
        host.out()
            .println(
                args.operand().equals(Adapters.CARD)
                    ? Adapters.card().strip()
                    : Adapters.install(
                        args.operand(),
                        Folders.from(host.environment()),
                        Project.open(host, args).models().vendors()));
        yield Exit.OK;
      }
      case VERIFY, REVIEW, REPLAY, SIGNALS, RUNS -> new PastRuns(host, args).run();
      case COMPLETION -> {
        host.out().print(Completion.script(args.operand()));
        yield Exit.OK;
      }
    };
  }

  private Job team(Args args) throws IOException {
    if (args.has(Flag.TASKS) == args.find(Flag.GOAL).filter(goal -> !goal.isBlank()).isPresent()) {
      throw new UsageException(
          "Give one of: assay parallel --tasks FILE, assay parallel --goal TEXT");
    } else if (!args.has(Flag.TASKS)) {
      return new Job.Team(
          args.find(Flag.GOAL).orElseThrow(), true, Optional.empty(), Optional.empty());
    }
    String file = args.find(Flag.TASKS).orElseThrow();
    List<TeamTask> tasks = host.read(file, "The tasks on standard input", TaskFile::read);
    return new Job.Team(
        Words.count(tasks.size(), "task") + " from " + (file.equals("-") ? "standard input" : file),
        false,
        Optional.of(tasks),
        Optional.empty());
  }

  private Exit print(Args args, List<Row> rows) {
    new Printout(host, args).print(rows);
    return Exit.OK;
  }

  private Exit trust(Trust trust) throws IOException {
    if (trust.isNeeded()) {
      trust.give();
    }
    host.out()
        .println(
            trust.isNeeded()
                ? Printable.text(trust.request()) + "\nThat is now trusted, until it changes."
                : "This project sets nothing that needs your trust.");
    return Exit.OK;
  }

  private Sessions sessions(Args args) throws IOException {
    return new Sessions(host, args, Project.open(host, args));
  }
}
