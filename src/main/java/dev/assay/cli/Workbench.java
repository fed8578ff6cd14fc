package dev.assay.cli;

import dev.assay.agent.Steering;
import dev.assay.config.Containment;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.context.map.RepoMap;
import dev.assay.exec.Cancellation;
import dev.assay.exec.Sandbox;
import dev.assay.exec.Shell;
import dev.assay.exec.Trash;
import dev.assay.gate.GateEngine;
import dev.assay.gate.Terms;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.projection.SeenFiles;
import dev.assay.session.Progress;
import dev.assay.session.Questions;
import dev.assay.session.StoredRun;
import dev.assay.session.TaskRun;
import dev.assay.session.Work;
import dev.assay.tool.ApplyPatch;
import dev.assay.tool.AskUser;
import dev.assay.tool.Bash;
import dev.assay.tool.Chokepoint;
import dev.assay.tool.Claim;
import dev.assay.tool.DeclareFiles;
import dev.assay.tool.EditFile;
import dev.assay.tool.Effect;
import dev.assay.tool.FileSearch;
import dev.assay.tool.FindFiles;
import dev.assay.tool.Grep;
import dev.assay.tool.Guard;
import dev.assay.tool.Hook;
import dev.assay.tool.Hooks;
import dev.assay.tool.ListDir;
import dev.assay.tool.Permissions;
import dev.assay.tool.Person;
import dev.assay.tool.ReadFile;
import dev.assay.tool.ReadOutput;
import dev.assay.tool.Ripgrep;
import dev.assay.tool.Safeguard;
import dev.assay.tool.TodoWrite;
import dev.assay.tool.Tool;
import dev.assay.tool.WriteFile;
import dev.assay.verify.Words;
import dev.assay.workspace.Branch;
import dev.assay.workspace.PathPolicy;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The sandbox, gate engine and tools of one run, which a job works with and which end with it. */
final class Workbench implements Safeguard {
  private final Project project;
  private final boolean isBaseFresh;
  private final Settings settings;
  private final Base base;
  private final Sandbox sandbox;
  private final Ledger ledger;
  private final TaskRun.Parts parts;
  private final Set<String> granted;
  private final PathPolicy policy;
  private final GateEngine gates;
  private final ExecutorService builder =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("sandbox").daemon().factory());
  private Future<?> tested = CompletableFuture.completedFuture(null);
  private Optional<RepoMap> map = Optional.empty();
  private boolean hasWritten;

  /** {@code granted} holds the kinds of call that the person has allowed for the session. */
  Workbench(
      Project project,
      Settings settings,
      Terms terms,
      Base base,
      Sandbox sandbox,
      StoredRun run,
      Ledger ledger,
      boolean attended,
      Set<String> granted)
      throws IOException {
    this.project = project;
    this.isBaseFresh = terms.sealed().isEmpty();
    this.settings = settings;
    this.base = base;
    this.sandbox = sandbox;
    this.ledger = ledger;
    this.granted = granted;
    if (settings.isOn(Setting.KEEP_SERVICES)) {
      sandbox.tools().spareServices();
    }
    this.policy = project.policy().inSandbox(sandbox.folder(), sandbox.temp());
    Cancellation cancellation = new Cancellation();
    this.parts =
        new TaskRun.Parts(
            ledger,
            new Questions(ledger, cancellation, attended, granted),
            new Steering(ledger, project.policy()),
            new Progress(ledger.scrubber()),
            cancellation);
    this.gates =
        new GateEngine(
            ledger,
            () -> {
              Snapshots snapshots = base.open();
              if (ledger.records().last(BaseSealed.class).isEmpty()) {
                snapshots.save(run.baseFile());
              }
              return snapshots;
            },
            sandbox.gates(),
            project.root(),
            base.temporary(),
            terms,
            cancellation,
            parts.progress());
  }

  TaskRun.Parts parts() {
    return parts;
  }

  GateEngine gates() {
    return gates;
  }

  Path root() {
    return policy.root();
  }

  /** The person's own shell, which nothing contains. */
  Shell openShell() {
    return sandbox.open();
  }

  /** Returns once the base is captured. */
  Snapshots snapshots() throws IOException {
    gates.awaitBase();
    return base.open();
  }

  /** Puts up the sandbox and records what is in force, while the model thinks. */
  void raiseSandbox() {
    tested = builder.submit(() -> ledger.append(Provenance.HARNESS, sandbox.test()));
  }

  /** Starts on a map for the request. It is stopped with the run. */
  RepoMap drawMap(String request, Predicate<String> isWithheld) {
    RepoMap started =
        new RepoMap(
            project.folders(),
            root(),
            () -> {
              try {
                // A base that is held over from an earlier run lacks the files that were added
                // since.
                return (isBaseFresh
                        ? base.open().inventory().atBase()
                        : base.open().inventory().list())
                    .files().stream().filter(isWithheld.negate()).toList();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            },
            request,
            settings.count(Setting.MAP_TOKENS));
    map = Optional.of(started);
    return started;
  }

  Hooks hooks(List<Hook> hooks) {
    return new Hooks(hooks, ledger, sandbox, this, root(), parts.cancellation());
  }

  PathPolicy policy() {
    return policy;
  }

  /** The shell of the model's commands. */
  Shell toolShell() {
    return sandbox.tools();
  }

  /** The registry of the usual tools, with {@code more} after them. */
  Chokepoint chokepoint(List<Tool> more, List<Guard> guards, Person person) {
    SeenFiles seen = new SeenFiles();
    ledger.listen(seen::accept);
    Cancellation cancellation = parts.cancellation();
    FileSearch search =
        new FileSearch(
            policy, gates::awaitBase, new Ripgrep(project.programs(), root(), cancellation));
    List<Tool> tools =
        List.of(
            new Bash(
                sandbox.tools(),
                policy.root(),
                settings.count(Setting.COMMAND_TIMEOUT_SEC),
                cancellation,
                parts.progress()),
            new ReadFile(policy),
            new WriteFile(policy, seen),
            new EditFile(policy, seen),
            new ApplyPatch(policy, seen),
            new Grep(search, cancellation),
            new FindFiles(search),
            new ListDir(policy),
            new ReadOutput(ledger.chain()),
            new TodoWrite(ledger),
            new DeclareFiles(ledger, policy),
            new Claim(ledger),
            new AskUser(person));
    return new Chokepoint(
        Stream.concat(tools.stream(), more.stream()).toList(),
        ledger,
        new Permissions(settings, policy, this::isContained, granted::contains),
        guards,
        person,
        this,
        cancellation);
  }

  private boolean isContained() {
    GateEngine.await(tested);
    return !sandbox.test().inForce().equals(Words.of(Containment.OFF));
  }

  @Override
  public void before(Effect effect) {
    if (effect != Effect.NONE && effect != Effect.READ) {
      gates.awaitBase();
    }
    if (effect == Effect.SHELL) {
      GateEngine.await(tested);
    } else if (effect == Effect.WRITE && !hasWritten) {
      hasWritten = true;
      gates.startBaseline();
      // A gate that cannot start says so itself, when its turn comes.
      var _ =
          builder.submit(() -> {
            if (gates.hasGates()) {
              sandbox.gates().open();
            }
            return null;
          });
    }
  }

  @Override
  public void keepCopy(String why) {
    gates.checkpoint("", why);
  }

  /** Ends a run that no gate judges. */
  RunEnded settle(RunEnded end) {
    parts.cancellation().check();
    gates.captureOnly();
    gates.trace();
    Verdicts.reach(ledger);
    return end;
  }

  /** The branch that the run's workers land on. */
  Branch branch() throws IOException {
    return new Branch(
        project.programs(),
        policy,
        snapshots().store(),
        "assay/" + ledger.name(),
        base.temporary().resolve("branch-index"));
  }

  /** The run's work: {@code job}, and the clearing up after it. */
  Work doing(Supplier<RunEnded> job) {
    return new Work() {
      @Override
      public RunEnded run() {
        return job.get();
      }

      @Override
      public void skip() {
        gates.skip();
      }

      @Override
      public void abandon() {
        try {
          gates.captureOnly();
          gates.trace();
        } catch (RuntimeException e) {
          // The verdict then says that the workspace was never captured.
          LoggerFactory.getLogger(Workbench.class).warn("The workspace could not be captured", e);
        }
      }

      @Override
      public void release() {
        map.ifPresent(RepoMap::close);
        builder.close();
        gates.close();
        try {
          sandbox.close();
          Trash.delete(base.temporary().resolve(Snapshots.CHECKOUTS));
        } catch (IOException e) {
          LoggerFactory.getLogger(Workbench.class).warn("Could not clear {}", base.temporary(), e);
        }
      }
    };
  }
}
