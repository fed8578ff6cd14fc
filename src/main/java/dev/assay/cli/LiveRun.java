package dev.assay.cli;

import dev.assay.agent.Agent;
import dev.assay.agent.Budget;
import dev.assay.agent.Waivers;
import dev.assay.bundle.Bundle;
import dev.assay.bundle.Export;
import dev.assay.bundle.SigningKey;
import dev.assay.config.Resources;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.exec.Cancellation;
import dev.assay.gate.Gates;
import dev.assay.gate.Terms;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Scrubber;
import dev.assay.ledger.Stop;
import dev.assay.model.Model;
import dev.assay.projection.RunView;
import dev.assay.session.Progress;
import dev.assay.session.Questions;
import dev.assay.session.Session;
import dev.assay.ui.Desktop;
import dev.assay.ui.FrontEnd;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;

/** Wires up one run, starts it, and shows it until it ends. */
final class LiveRun {
  private static final DateTimeFormatter RUN_NAME =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final Host host;
  private final Project project;
  private final Settings settings;
  private final FrontEnd frontEnd;
  private final boolean attended;
  private final Terms terms;
  private final Optional<Path> copy;
  private final Cancellation cancellation = new Cancellation();

  /** Checks all that the person gave, so that a mistake costs no run. */
  LiveRun(Host host, Args args, Project project, String task) throws IOException {
    this.host = host;
    this.project = project;
    this.settings = project.settings();
    FrontEnds frontEnds = new FrontEnds(host, settings);
    // A hook or a pipeline has nobody to look at a screen, even where it has a terminal.
    boolean isCi = args.command() == Command.CI;
    this.frontEnd = isCi ? frontEnds.lines() : frontEnds.best();
    this.attended = !isCi && frontEnds.isAttended();
    Optional<String> revision =
        args.find(Flag.BASE).or(() -> Optional.of("HEAD").filter(_ -> isCi));
    this.terms =
        new Terms(
            task,
            Gates.configured(settings.gates()),
            revision.isEmpty()
                ? Optional.empty()
                : Optional.of(
                    Snapshots.resolve(project.programs(), project.root(), revision.get())),
            args.globs(Flag.RESPEC),
            args.globs(Flag.ALLOW_FLAGGED),
            args.globs(Flag.ALLOWED_FILES),
            args.has(Flag.ACCEPT_KNOWN_FAILURES),
            isCi ? Optional.of(submission(args)) : Optional.empty());
    this.copy = args.find(Flag.BUNDLE).map(host::path);
    copy.ifPresent(Bundle::requireRoom);
  }

  private Terms.Submission submission(Args args) throws IOException {
    String file =
        args.find(Flag.PATCH)
            .orElseThrow(() -> new UsageException("Name the patch: assay ci --patch FILE"));
    return new Terms.Submission(host.patch(file), args.find(Flag.ORACLE));
  }

  Exit task(Model model) throws IOException, InterruptedException {
    return run(
        model.name(),
        bench ->
            new Agent(
                    bench.ledger(),
                    model,
                    bench.chokepoint(settings),
                    bench.gates(),
                    bench.person(),
                    Budget.from(settings),
                    cancellation,
                    bench.progress())
                .run(project.root()));
  }

  Exit gates() throws IOException, InterruptedException {
    return run(
        "",
        bench -> {
          bench.gates().examine(1, true);
          Waivers.offer(
              Verdicts.reach(bench.ledger()), bench.ledger(), bench.person(), bench.gates());
          return bench.gates().hasGates() || terms.submission().isPresent()
              ? new RunEnded(Stop.COMPLETED, "")
              : new RunEnded(
                  Stop.NEEDS_PERSON, "no gate was found; name one under [gates] in assay.toml");
        });
  }

  private Exit run(String model, Function<Workbench, RunEnded> job)
      throws IOException, InterruptedException {
    Set<String> keyVariables = project.models().keyVariables();
    System.setProperty(Logs.KEY_VARIABLES, String.join(" ", keyVariables));
    Scrubber scrubber = new Scrubber(host.environment(), keyVariables);
    String run =
        RUN_NAME.format(Instant.now())
            + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt(), 6);
    Ledger ledger =
        new Ledger(project.folders().ensure("runs").resolve(run), scrubber, InstantSource.system());
    ledger.append(
        Provenance.PERSON,
        new RunStarted(
            run,
            terms.task(),
            model,
            project.root().toString(),
            settings.text(Setting.PERM),
            settings.text(Setting.SANDBOX),
            settings.count(Setting.MAX_STEPS),
            settings.count(Setting.ATTEMPTS),
            Resources.version()));

    Progress progress = new Progress(scrubber);
    Questions questions = new Questions(ledger, cancellation, attended);
    Session session = new Session(ledger, questions, progress, cancellation);
    host.onStopSignal().accept(cancellation::cancel);
    session.start(
        new Workbench(
            project,
            terms,
            Project.temporary(host),
            ledger,
            questions,
            progress,
            cancellation,
            job),
        view -> export(ledger, view));
    try {
      return Exit.of(frontEnd.show(session));
    } finally {
      // If the front end failed, the run must not go on unwatched, nor end without its bundle.
      cancellation.cancel();
      session.await();
    }
  }

  private Bundle export(Ledger ledger, RunView view) throws IOException {
    Bundle bundle =
        new Export(ledger, view, SigningKey.load(project.programs(), project.folders())).write();
    if (copy.isPresent()) {
      try {
        bundle = bundle.copyTo(copy.get());
      } catch (IOException | UsageException e) {
        throw new IOException(
            "it is in " + bundle.folder() + ", but cannot be copied: " + e.getMessage(), e);
      }
    }
    if (settings.isOn(Setting.OPEN_EVIDENCE)) {
      new Desktop(project.programs()).open(bundle.page());
    }
    return bundle;
  }
}
