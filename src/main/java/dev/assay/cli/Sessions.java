package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.command.Commands;
import dev.assay.command.Setup;
import dev.assay.config.UsageException;
import dev.assay.model.Model;
import dev.assay.model.ModelException;
import dev.assay.session.Conclusion;
import dev.assay.session.Job;
import dev.assay.session.Request;
import dev.assay.session.Session;
import dev.assay.ui.FrontEnd;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.ExecutionException;

/** Opens a session, shows it until it closes, and turns its end into an exit code. */
final class Sessions {
  private final Host host;
  private final Args args;
  private final Project project;
  private final FrontEnds frontEnds;

  Sessions(Host host, Args args, Project project) {
    this.host = host;
    this.args = args;
    this.project = project;
    this.frontEnds = new FrontEnds(host, project.preferences());
  }

  /** What the person types, or off a terminal, each line of the input. */
  Exit converse() throws IOException, ModelException, InterruptedException {
    if (frontEnds.isAttended()) {
      show(frontEnds.forSession(project), true, this::model, Optional.empty(), Setup::ifNeeded);
      return Exit.OK;
    }
    // All of it first, since a signal could not end a session that waits on its input.
    Iterator<Session.Step> lines =
        new String(host.in().readAllBytes(), UTF_8)
            .replaceFirst("^\uFEFF", "")
            .lines()
            .filter(line -> !line.isBlank())
            .<Session.Step>map(line -> session -> session.enter(line))
            .iterator();
    if (!lines.hasNext()) {
      throw new UsageException(
          "A session needs a terminal, or tasks on standard input. For one task: assay \"fix the"
              + " failing test\". To watch a run with no model: assay demo");
    }
    return show(frontEnds.lines(), false, this::model, Optional.of(lines), _ -> {});
  }

  /** One task, or one slash command. */
  Exit task(String text) throws IOException, ModelException, InterruptedException {
    Optional<Session.Step> command = Commands.parse(text);
    return command.isPresent()
        ? show(
            frontEnds.lines(),
            false,
            this::model,
            Optional.of(Collections.emptyIterator()),
            command.get())
        : task(text, model());
  }

  Exit task(String text, Model model) throws IOException, ModelException, InterruptedException {
    return show(
        frontEnds.best(),
        frontEnds.isAttended(),
        () -> model,
        Optional.of(Collections.emptyIterator()),
        session -> session.start(new Job.Task(text)));
  }

  /** A hook or a pipeline has nobody to look at a screen, even where it has a terminal. */
  Exit gates(String title) throws IOException, ModelException, InterruptedException {
    boolean isCi = args.command() == Command.CI;
    return show(
        isCi ? frontEnds.lines() : frontEnds.best(),
        !isCi && frontEnds.isAttended(),
        this::model,
        Optional.of(Collections.emptyIterator()),
        session -> session.start(new Job.Gates(title)));
  }

  private Model model() throws ModelException {
    return project.models().open();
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
            new Launcher(host, args, project, attended, models),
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
