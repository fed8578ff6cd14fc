package dev.assay.cli;

import dev.assay.agent.Purse;
import dev.assay.agent.Recovery;
import dev.assay.config.Containment;
import dev.assay.config.Folders;
import dev.assay.config.Lease;
import dev.assay.config.Resources;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.context.Reach;
import dev.assay.context.memory.Memory;
import dev.assay.exec.Cancellation;
import dev.assay.exec.Sandbox;
import dev.assay.exec.Trash;
import dev.assay.gate.Gates;
import dev.assay.gate.Terms;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunResumed;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.TreeAccepted;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.model.Lineup;
import dev.assay.model.ModelException;
import dev.assay.model.Models;
import dev.assay.session.Conclusion;
import dev.assay.session.Job;
import dev.assay.session.RunStore;
import dev.assay.session.StoredRun;
import dev.assay.session.TaskRun;
import dev.assay.session.Workshop;
import dev.assay.tool.mcp.Servers;
import dev.assay.verify.Verdict;
import dev.assay.workspace.Branch;
import dev.assay.workspace.Inventory;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Wires up each run of a session. The base moves on only when a task is verified or accepted. */
final class Launcher implements Workshop {
  /** Gives the models for the next task. */
  interface ModelSource {
    Lineup open(String task) throws ModelException;
  }

  /** A base that has outlasted the run that it was sealed in. */
  private record Held(StoredRun run, BaseSealed seal) {}

  private final Host host;
  private final Args args;
  private final Project project;
  private final boolean attended;
  private final ModelSource models;
  private final Ending ending;
  private final Optional<Terms.Submission> submission;
  private final Household household;
  private final Optional<Post> post;
  private Optional<String> revision = Optional.empty();
  private Optional<Held> held;
  private @Nullable Base base;
  private @Nullable String accepted;
  private boolean hasRun;

  /** Checks all that the person gave, so that a mistake costs no run. */
  Launcher(
      Host host,
      Args args,
      Project project,
      boolean attended,
      ModelSource models,
      Household household,
      Optional<Post> post)
      throws IOException {
    this.household = household;
    this.post = post;
    this.held = post.map(each -> new Held(each.run(), each.seal()));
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
    terms("", args, revision);
    this.ending = Ending.of(host, args, project);
  }

  private Terms terms(String task, Args given, Optional<String> tree) {
    return new Terms(
        task,
        held.isPresent() ? List.of() : Gates.configured(project.settings().gates()),
        tree,
        held.map(Held::seal),
        given.globs(Flag.RESPEC),
        given.globs(Flag.ALLOW_FLAGGED),
        given.globs(Flag.ALLOWED_FILES),
        given.has(Flag.ACCEPT_KNOWN_FAILURES),
        submission);
  }

  @Override
  public TaskRun prepare(Job job, List<Records> session) throws IOException, ModelException {
    List<Records> earlier = post.map(each -> each.assignment().earlier()).orElse(session);
    // While a change awaits its verdict, settings that it may have written are not taken up.
    Settings settings =
        hasRun && held.isEmpty() ? project.preferences().reload() : project.settings();
    Optional<Records> begun =
        job instanceof Job.Resume resume ? Optional.of(takeUp(resume.run())) : Optional.empty();
    Args given =
        job instanceof Job.Resume resume ? args.under(resume.run().launch().options(), host) : args;
    Terms terms =
        terms(
            begun.map(records -> records.start().task()).orElse(job.text()),
            given,
            job instanceof Job.Team team ? baseOf(team) : revision);
    Extras extras =
        Extras.of(
            Jobs.kindOf(job).isTheModels() || job instanceof Job.Team
                ? begun.map(records -> records.start().mode()).orElse(Jobs.modeOf(job, settings))
                : Setting.MODE.fallback(),
            settings,
            project,
            household);
    Optional<Lineup> lineup =
        Jobs.needsModel(job, begun) ? Optional.of(models.open(terms.task())) : Optional.empty();
    Base current = base();
    Sandbox sandbox = current.sandbox(settings);
    if (settings.containment() == Containment.STRICT && !sandbox.test().problem().isEmpty()) {
      sandbox.close();
      throw new UsageException("--sandbox strict cannot be had here: " + sandbox.test().problem());
    }
    System.setProperty(Logs.KEY_VARIABLES, String.join(" ", project.models().keyVariables()));
    StoredRun run =
        job instanceof Job.Resume resume
            ? resume.run()
            : post.isPresent() ? post.get().run() : new RunStore(project.folders()).create();
    Lease lease =
        run.lease()
            .orElseThrow(
                () -> new UsageException("Run " + run.name() + " is going on in another process"));
    try {
      if (begun.isPresent() && run.isSigned()) {
        throw new UsageException("Another process has just finished run " + run.name());
      }
      long cutOffBy = run.cutOffBy();
      run.clearLeftovers();
      run.note(
          new StoredRun.Launch(
              project.root(),
              given.options(
                  project
                      .models()
                      .addressing()
                      .within(
                          project.preferences().flags(),
                          lineup
                              .map(each -> each.main().name())
                              .or(() -> settings.find(Setting.MODEL))
                              .orElse("local:any")),
                  lineup),
              current.temporary()));
      Ledger ledger = new Ledger(run.folder(), project.scrubber(), InstantSource.system());
      int recalled = ledger.chain().size();
      String model = lineup.map(each -> each.main().name()).orElse("");
      hasRun = true;
      if (begun.isEmpty()) {
        begin(ledger, job, earlier, settings, model);
      } else if (begun.get().last(RunEnded.class).isEmpty()) {
        ledger.append(
            Provenance.HARNESS,
            new RunResumed(cutOffBy, ledger.lost(), model, settings.text(Setting.PERM)));
        Recovery.mend(ledger, project.policy());
      }
      Commission commission =
          new Commission(
              host,
              given,
              project,
              settings,
              extras,
              run,
              earlier,
              lineup,
              household,
              post.map(Post::purse).orElseGet(Purse::new),
              post);
      commission.purse().watch(ledger);
      Workbench bench =
          new Workbench(
              project,
              settings,
              terms,
              current,
              sandbox,
              run,
              ledger,
              attended,
              household.granted());
      return new TaskRun(
          run,
          lease,
          recalled,
          bench.parts(),
          bench.doing(new Jobs(commission, bench).work(job)),
          view -> ending.export(commission, ledger, view));
    } catch (IOException | RuntimeException e) {
      lease.close();
      sandbox.close();
      throw e;
    }
  }

  /**
   * A team's work is judged on a branch, where a change that awaits its verdict would pass for the
   * person's own.
   */
  private Optional<String> baseOf(Job.Team team) throws IOException {
    if (held.isPresent()) {
      throw new UsageException(
          "The last task's change is not verified. First mend it, /undo it or /accept it");
    }
    var _ =
        Branch.commitOf(
            project.programs(),
            project.root(),
            team.from().or(() -> args.find(Flag.BASE)).orElse("HEAD"));
    return team.from().isPresent()
        ? Optional.of(Snapshots.resolve(project.programs(), project.root(), team.from().get()))
        : revision;
  }

  /** A run that was cut off is judged against the base that it had sealed. */
  private Records takeUp(StoredRun run) throws IOException {
    if (run.launch().options().containsKey(Flag.PATCH.flag())) {
      throw new UsageException("A run of assay ci is not resumed; run it again");
    }
    Records records = run.read();
    records.last(TreeAccepted.class).ifPresent(_ -> moveOn());
    records.last(BaseSealed.class).ifPresent(seal -> held = Optional.of(new Held(run, seal)));
    return records;
  }

  private Base base() throws IOException {
    if (held.isEmpty()) {
      discardBase();
    }
    if (base == null) {
      base =
          new Base(
              project,
              Trash.temporary(host.environment(), Folders.nameFor(project.root())),
              held.map(each -> each.run().baseFile()));
    }
    return base;
  }

  private void begin(
      Ledger ledger, Job job, List<Records> earlier, Settings settings, String model) {
    Optional<RunStarted> previous =
        earlier.stream().reduce((_, later) -> later).map(Records::start);
    ledger.append(
        Provenance.PERSON,
        new RunStarted(
            ledger.name(),
            previous.map(RunStarted::session).orElse(ledger.name()),
            previous.map(RunStarted::run).orElse(null),
            post.map(Post::parent).orElse(null),
            Jobs.kindOf(job),
            job.text(),
            model,
            project.root().toString(),
            Jobs.modeOf(job, settings),
            settings.text(Setting.MODE),
            settings.text(Setting.PERM),
            settings.text(Setting.SANDBOX),
            settings.find(Setting.MAX_STEPS).map(Integer::valueOf).orElse(null),
            settings.count(Setting.ATTEMPTS),
            Resources.version()));
    Jobs.recordBrief(job, ledger);
    if (accepted != null) {
      ledger.append(Provenance.PERSON, new TreeAccepted(accepted));
      accepted = null;
    }
  }

  @Override
  public Models models() {
    return project.models();
  }

  @Override
  public Reach reach() throws IOException {
    return Reach.of(project.policy(), project.folders());
  }

  @Override
  public Memory memory() {
    return project.memory(project.scrubber());
  }

  @Override
  public List<Servers.Standing> servers(Cancellation cancellation) {
    Settings settings = held.isEmpty() ? project.preferences().reload() : project.settings();
    household.servers().forgive();
    return household
        .servers()
        .open(
            Extras.of(settings.text(Setting.MODE), settings, project, household).servers(),
            project.preferences().environment(),
            project.scrubber(),
            cancellation);
  }

  @Override
  public void ended(StoredRun run, Records records, Conclusion conclusion) {
    // A team leaves the workspace as it was.
    if (conclusion.verdict().verdict() == Verdict.VERIFIED
        || conclusion.isUnchanged()
        || conclusion.start().kind().isATeams()) {
      moveOn();
    } else if (!conclusion.isOwnCommand()
        || (held.isPresent() && records.last(TreeAccepted.class).isEmpty())) {
      held = records.last(BaseSealed.class).map(seal -> new Held(run, seal)).or(() -> held);
    } else {
      // What the person's own command changed is theirs, like an edit between tasks.
      discardBase();
      held = Optional.empty();
    }
  }

  private void moveOn() {
    discardBase();
    revision = held.isPresent() || hasRun ? Optional.empty() : revision;
    held = Optional.empty();
  }

  @Override
  public boolean acceptTree() {
    boolean wasHeld = held.isPresent();
    held.ifPresent(each -> accepted = each.run().name());
    moveOn();
    revision = Optional.empty();
    return wasHeld;
  }

  @Override
  public void leave() {
    moveOn();
    accepted = null;
  }

  @Override
  public List<String> files() throws IOException {
    return List.copyOf(
        Inventory.of(project.policy(), project.programs(), project.folders()).atBase().files());
  }

  @Override
  public void close() {
    if (post.isEmpty()) {
      household.servers().close();
    }
    discardBase();
  }

  private void discardBase() {
    if (base != null) {
      base.discard();
      base = null;
    }
  }
}
