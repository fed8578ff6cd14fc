package dev.assay.cli;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.exec.Cancellation;
import dev.assay.exec.Outcome;
import dev.assay.exec.Shell;
import dev.assay.exec.Trash;
import dev.assay.gate.GateEngine;
import dev.assay.gate.Terms;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Stop;
import dev.assay.projection.SeenFiles;
import dev.assay.session.Progress;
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
import dev.assay.tool.ListDir;
import dev.assay.tool.Person;
import dev.assay.tool.ReadFile;
import dev.assay.tool.TodoWrite;
import dev.assay.tool.Tool;
import dev.assay.tool.WriteFile;
import dev.assay.workspace.PathPolicy;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** The shell, gate engine and tools of one run, which a job works with and which end with it. */
final class Workbench implements Work {
  private final Path temporary;
  private final Ledger ledger;
  private final Person person;
  private final Progress progress;
  private final Cancellation cancellation;
  private final Function<Workbench, RunEnded> job;
  private final PathPolicy policy;
  private final Shell shell;
  private final GateEngine gates;

  Workbench(
      Project project,
      Terms terms,
      Base base,
      Ledger ledger,
      Person person,
      Progress progress,
      Cancellation cancellation,
      Function<Workbench, RunEnded> job)
      throws IOException {
    this.temporary = base.temporary();
    this.ledger = ledger;
    this.person = person;
    this.progress = progress;
    this.cancellation = cancellation;
    this.job = job;
    this.policy = project.policy();
    this.shell = new Shell(project.programs().environment(), project.models().keyVariables());
    this.gates =
        new GateEngine(
            ledger, base, shell, project.root(), temporary, terms, cancellation, progress);
  }

  Ledger ledger() {
    return ledger;
  }

  Person person() {
    return person;
  }

  Progress progress() {
    return progress;
  }

  GateEngine gates() {
    return gates;
  }

  /** The registry of tools. */
  Chokepoint chokepoint(Settings settings, SeenFiles seen) {
    ledger.listen(seen::accept);
    FileSearch search = new FileSearch(policy, gates::awaitBase);
    List<Tool> tools =
        List.of(
            new Bash(
                shell,
                policy.root(),
                temporary,
                settings.count(Setting.COMMAND_TIMEOUT_SEC),
                cancellation,
                progress),
            new ReadFile(policy),
            new WriteFile(policy, seen),
            new EditFile(policy, seen),
            new ApplyPatch(policy, seen),
            new Grep(search, cancellation),
            new FindFiles(search),
            new ListDir(policy),
            new TodoWrite(ledger),
            new DeclareFiles(ledger, policy),
            new Claim(ledger),
            new AskUser(person));
    return new Chokepoint(
        tools, ledger, policy, settings.permission(), person, this::protectBase, cancellation);
  }

  /** Runs the person's own command. It needs nobody's approval, and no gate judges it. */
  RunEnded runCommand(String command) {
    gates.awaitBase();
    ledger.append(Provenance.PERSON, new ToolCalled("command", "bash", command, ""));
    try {
      Outcome outcome =
          shell.run(
              command, policy.root(), Bash.UNATTENDED, Duration.ofDays(1), cancellation, progress);
      ledger.append(
          Provenance.TOOL_OUTPUT,
          new ToolFinished(
              "command",
              "bash",
              command,
              outcome.succeeded(),
              outcome.exitCodeIfExited(),
              outcome.output(),
              List.of(),
              null,
              outcome.millis()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    cancellation.check();
    gates.captureOnly();
    Verdicts.reach(ledger);
    return new RunEnded(Stop.COMPLETED, "");
  }

  private void protectBase(Effect effect) {
    if (effect == Effect.WRITE || effect == Effect.SHELL) {
      gates.awaitBase();
    }
    if (effect == Effect.WRITE) {
      gates.startBaseline();
    }
  }

  @Override
  public RunEnded run() {
    return job.apply(this);
  }

  @Override
  public void skip() {
    gates.skip();
  }

  @Override
  public void abandon() {
    try {
      gates.captureOnly();
    } catch (RuntimeException e) {
      // The verdict then says that the workspace was never captured.
      LoggerFactory.getLogger(Workbench.class).warn("The workspace could not be captured", e);
    }
  }

  @Override
  public void release() {
    gates.close();
    shell.close();
    try {
      Trash.delete(temporary.resolve(Snapshots.CHECKOUTS));
    } catch (IOException e) {
      LoggerFactory.getLogger(Workbench.class).warn("Could not remove {}", temporary, e);
    }
  }
}
