package dev.assay.cli;

import dev.assay.agent.Agent;
import dev.assay.agent.Budget;
import dev.assay.agent.Steering;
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
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.TreeAccepted;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Scrubber;
import dev.assay.ledger.Stop;
import dev.assay.model.Model;
import dev.assay.model.ModelException;
import dev.assay.projection.History;
import dev.assay.projection.RunView;
import dev.assay.projection.SeenFiles;
import dev.assay.session.Conclusion;
import dev.assay.session.Job;
import dev.assay.session.Progress;
import dev.assay.session.Questions;
import dev.assay.session.TaskRun;
import dev.assay.session.Workshop;
import dev.assay.ui.Desktop;
import dev.assay.verify.Verdict;
import dev.assay.workspace.Inventory;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Wires up each run of a session. The base moves on only when a task is verified or accepted. */
final class Launcher implements Workshop {
  private static final DateTimeFormatter RUN_NAME =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-", Locale.ROOT).withZone(ZoneOffset.UTC);

  /** Gives the model for the next task. */
  interface ModelSource {
    Model open() throws ModelException;
  }

  /** A base that has outlasted a run, with the gates that were sealed on it. */
  private record Held(String run, List<Gate> gates) {}

  private final Host host;
  private final Args args;
  private final Project project;
  private final boolean attended;
  private final ModelSource models;
  private final Optional<Path> copy;
  private final Optional<Terms.Submission> submission;
  private final Set<String> allowed = ConcurrentHashMap.newKeySet();
  private final List<Records> remembered = new ArrayList<>();
  private SeenFiles seen = new SeenFiles();
  private Optional<String> revision = Optional.empty();
  private @Nullable Base base;
  private @Nullable Held held;
  private @Nullable String accepted;

  /** Checks all that the person gave, so that a mistake costs no run. */
  Launcher(Host host, Args args, Project project, boolean attended, ModelSource models)
      throws IOException {
    this.host = host;
    this.args = args;
    this.project = project;
    this.attended = attended;
    this.models = models;
    boolean isCi = args.command() == Command.CI;
    if (isCi || args.has(Flag.BASE)) {
      revision =
          Optional.of(
              Snapshots.resolve(
                  project.programs(), project.root(), args.find(Flag.BASE).orElse("HEAD")));
    }
    this.submission =
        isCi
            ? Optional.of(
                new Terms.Submission(
                    host.patch(
                        args.find(Flag.PATCH)
                            .orElseThrow(
                                () -> new UsageException("Name the patch: assay ci --patch FILE"))),
                    args.find(Flag.ORACLE)))
            : Optional.empty();
    terms("");
    this.copy = args.find(Flag.BUNDLE).map(host::path);
    copy.ifPresent(Bundle::requireRoom);
  }

  private Terms terms(String task) {
    return new Terms(
        task,
        held == null ? Gates.configured(project.settings().gates()) : held.gates(),
        revision,
        args.globs(Flag.RESPEC),
        args.globs(Flag.ALLOW_FLAGGED),
        args.globs(Flag.ALLOWED_FILES),
        args.has(Flag.ACCEPT_KNOWN_FAILURES),
        submission);
  }

  @Override
  public TaskRun prepare(Job job) throws IOException, ModelException {
    // While a change awaits its verdict, settings that it may have written are not taken up.
    Settings settings =
        base == null && held == null && !remembered.isEmpty()
            ? project.preferences().reload()
            : project.settings();
    Terms terms = terms(job.text());
    Optional<Model> model = job instanceof Job.Task ? Optional.of(models.open()) : Optional.empty();
    Scrubber scrubber = project.scrubber();
    System.setProperty(Logs.KEY_VARIABLES, String.join(" ", project.models().keyVariables()));
    String run =
        RUN_NAME.format(Instant.now())
            + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt(), 6);
    Ledger ledger =
        new Ledger(project.folders().ensure("runs").resolve(run), scrubber, InstantSource.system());
    ledger.append(
        Provenance.PERSON,
        new RunStarted(
            run,
            job.text(),
            model.map(Model::name).orElse(""),
            project.root().toString(),
            settings.text(Setting.PERM),
            settings.text(Setting.SANDBOX),
            settings.count(Setting.MAX_STEPS),
            settings.count(Setting.ATTEMPTS),
            Resources.version()));
    if (accepted != null) {
      ledger.append(Provenance.PERSON, new TreeAccepted(accepted));
      accepted = null;
    }
    if (base == null) {
      base = new Base(project, Project.temporary(host));
    }
    Cancellation cancellation = new Cancellation();
    Progress progress = new Progress(scrubber);
    Questions questions = new Questions(ledger, cancellation, attended, allowed);
    Steering steering = new Steering(ledger, project.policy());
    List<Records> history = List.copyOf(remembered);
    SeenFiles files = seen;
    Function<Workbench, RunEnded> work =
        switch (job) {
          case Job.Command(String text) -> bench -> bench.runCommand(text.substring(1).strip());
          case Job.Gates _ -> this::runGates;
          case Job.Task(String text) ->
              bench -> {
                History.of(history)
                    .ifPresent(carried -> ledger.append(Provenance.HARNESS, carried));
                steering.attachImages(text);
                return new Agent(
                        ledger,
                        model.orElseThrow(),
                        bench.chokepoint(settings, files),
                        bench.gates(),
                        questions,
                        steering,
                        Budget.from(settings),
                        cancellation,
                        progress)
                    .run(project.root());
              };
        };
    return new TaskRun(
        ledger,
        questions,
        steering,
        progress,
        cancellation,
        new Workbench(project, terms, base, ledger, questions, progress, cancellation, work),
        view -> export(ledger, view));
  }

  private RunEnded runGates(Workbench bench) {
    bench.gates().examine(1, true);
    Waivers.offer(Verdicts.reach(bench.ledger()), bench.ledger(), bench.person(), bench.gates());
    return bench.gates().hasGates() || submission.isPresent()
        ? new RunEnded(Stop.COMPLETED, "")
        : new RunEnded(
            Stop.NEEDS_PERSON, "no gate was found; name one under [gates] in assay.toml");
  }

  private Bundle export(Ledger ledger, RunView view) throws IOException {
    Bundle bundle =
        new Export(ledger, view, SigningKey.load(project.programs(), project.folders())).write();
    if (copy.isPresent()) {
      try {
        bundle = bundle.copyTo(args.isSession() ? copy.get().resolve(ledger.name()) : copy.get());
      } catch (IOException | UsageException e) {
        throw new IOException(
            "it is in " + bundle.folder() + ", but cannot be copied: " + e.getMessage(), e);
      }
    }
    if (project.settings().isOn(Setting.OPEN_EVIDENCE)) {
      new Desktop(project.programs()).open(bundle.page());
    }
    return bundle;
  }

  @Override
  public void ended(Job job, Conclusion conclusion, Records records) {
    remembered.add(records);
    Verdict verdict = conclusion.verdict().verdict();
    if (verdict == Verdict.VERIFIED || conclusion.isUnchanged()) {
      moveOn();
    } else if (held == null && job instanceof Job.Command) {
      // What the person's own command changed is theirs, like an edit between tasks.
      close();
    } else {
      held =
          new Held(
              conclusion.run(),
              records.last(BaseSealed.class).map(BaseSealed::gates).orElse(List.of()));
    }
  }

  private void moveOn() {
    close();
    held = null;
    revision = Optional.empty();
  }

  @Override
  public boolean acceptTree() {
    accepted = held == null ? accepted : held.run();
    boolean wasHeld = held != null;
    moveOn();
    return wasHeld;
  }

  @Override
  public void forget() {
    remembered.clear();
    seen = new SeenFiles();
  }

  @Override
  public List<String> files() throws IOException {
    return List.copyOf(
        Inventory.of(project.policy(), project.programs(), project.folders()).atBase().files());
  }

  @Override
  public void close() {
    if (base != null) {
      base.discard();
      base = null;
    }
  }
}
