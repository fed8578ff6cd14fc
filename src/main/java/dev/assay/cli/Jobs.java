package dev.assay.cli;

import dev.assay.agent.Agent;
import dev.assay.agent.Allowance;
import dev.assay.agent.Briefing;
import dev.assay.agent.Budget;
import dev.assay.agent.Dialogue;
import dev.assay.agent.Goal;
import dev.assay.agent.Lessons;
import dev.assay.agent.Waivers;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.context.Mode;
import dev.assay.context.map.RepoMap;
import dev.assay.exec.Outcome;
import dev.assay.gate.GateEngine;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.FilesRestored;
import dev.assay.ledger.Event.HistoryCarried;
import dev.assay.ledger.Event.ImageAttached;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.Stop;
import dev.assay.ledger.Topic;
import dev.assay.model.Lineup;
import dev.assay.model.UsageLog;
import dev.assay.projection.History;
import dev.assay.projection.Timeline;
import dev.assay.projection.Upkeep;
import dev.assay.session.Job;
import dev.assay.session.Resuming;
import dev.assay.session.TaskRun;
import dev.assay.tool.Bash;
import dev.assay.tool.Chokepoint;
import dev.assay.tool.Hooks;
import dev.assay.tool.ReadOnly;
import dev.assay.tool.TestsFirst;
import dev.assay.tool.Tool;
import dev.assay.tool.mcp.Servers;
import dev.assay.verify.Words;
import dev.assay.workspace.Reversal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What each kind of job does with a run's workbench. All of it runs on the agent thread. */
final class Jobs {
  private static final RunEnded COMPLETED = new RunEnded(Stop.COMPLETED, "");

  private final Workbench bench;
  private final Project project;
  private final Extras extras;
  private final Servers servers;
  private final Settings settings;
  private final List<Records> earlier;
  private final Optional<Lineup> lineup;

  private final TaskRun.Parts parts;
  private final Ledger ledger;
  private final Records records;
  private final GateEngine gates;

  /** {@code earlier} are the session's runs before this one. */
  Jobs(
      Workbench bench,
      Project project,
      Settings settings,
      Extras extras,
      Servers servers,
      List<Records> earlier,
      Optional<Lineup> lineup) {
    this.project = project;
    this.extras = extras;
    this.servers = servers;
    this.bench = bench;
    this.settings = settings;
    this.earlier = earlier;
    this.lineup = lineup;

    this.parts = bench.parts();
    this.ledger = parts.ledger();
    this.records = ledger.records();
    this.gates = bench.gates();
  }

  static RunKind kindOf(Job job) {
    return switch (job) {
      case Job.Task _, Job.Errand _, Job.Resume _ -> RunKind.TASK;
      case Job.Goal _ -> RunKind.GOAL;
      case Job.Gates _ -> RunKind.GATES;
      case Job.Command _, Job.Compact _, Job.Learn _, Job.Checkpoint _, Job.Restore _ ->
          RunKind.COMMAND;
    };
  }

  /** {@code begun} are the records of a run that is resumed. */
  static boolean needsModel(Job job, Optional<Records> begun) {
    return job instanceof Job.Resume resume
        ? resume.goOn()
            && begun
                .filter(
                    run -> run.start().kind().isTheModels() && run.last(RunEnded.class).isEmpty())
                .isPresent()
        : kindOf(job).isTheModels() || job instanceof Job.Compact || job instanceof Job.Learn;
  }

  static String modeOf(Job job, Settings settings) {
    return (job instanceof Job.Errand errand ? errand.mode() : Optional.<String>empty())
        .orElse(settings.text(Setting.MODE));
  }

  Supplier<RunEnded> work(Job job) {
    return () -> {
      try {
        return switch (job) {
          case Job.Task _, Job.Errand _, Job.Goal _ -> converse();
          case Job.Learn(String _, List<Records> runs) ->
              settled(
                  new Lessons(ledger, dialogue(), project.memory(ledger.scrubber())).draw(runs));
          case Job.Gates _ -> runGates();
          case Job.Command(String text) -> settled(runCommand(text.substring(1).strip()));
          case Job.Compact _ -> settled(compact());
          case Job.Checkpoint(String _, String name) -> {
            gates.checkpoint(name, "");
            yield settled(COMPLETED);
          }
          case Job.Restore(String _, Timeline.Move move) -> settled(restore(move));
          case Job.Resume resume ->
              lineup.isPresent()
                  ? converse()
                  : resume.goOn() && records.start().kind() == RunKind.GATES
                      ? runGates()
                      : settled(new RunEnded(Stop.UNFINISHED, "the run was cut off"));
        };
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    };
  }

  private RunEnded converse() {
    bench.raiseSandbox();
    RunStarted start = records.start();
    Hooks hooks = bench.hooks(extras.hooks());
    boolean isNew = records.last(PromptSet.class).isEmpty();
    Optional<String> objection = isNew ? hooks.onPrompt(start.task()) : Optional.empty();
    if (objection.isPresent()) {
      return settled(
          new RunEnded(Stop.NEEDS_PERSON, "the task was not sent, as " + objection.get()));
    }
    // One map serves a conversation.
    Optional<RepoMap> map =
        settings.isOn(Setting.REPO_MAP) && !hasHadAMap()
            ? Optional.of(bench.drawMap(start.task()))
            : Optional.empty();
    Outfit outfit = new Outfit(project, settings, extras.mode(), ledger, bench.policy());
    if (isNew && records.last(ImageAttached.class).isEmpty()) {
      parts.steering().attachImages(start.task());
    }
    Dialogue dialogue = begun(outfit.instructions());
    if (isNew) {
      outfit.tell();
    }
    Budget budget = Budget.from(settings);
    RunEnded end =
        new Agent(
                ledger,
                dialogue,
                chokepoint(outfit, hooks),
                gates,
                parts.questions(),
                parts.steering(),
                new Briefing(ledger, outfit.rules(), map),
                hooks,
                extras.mode().writing() == Mode.Writing.NEVER ? budget.withOneAttempt() : budget,
                parts.cancellation())
            .run(
                start.kind() == RunKind.GOAL
                    ? Optional.of(new Goal(ledger, dialogue, settings))
                    : Optional.empty());
    gates.trace();
    return end;
  }

  private boolean hasHadAMap() {
    return Stream.concat(earlier.stream(), Stream.of(records))
        .flatMap(run -> run.every(ContextGiven.class).stream())
        .anyMatch(given -> given.topic() == Topic.MAP);
  }

  private Chokepoint chokepoint(Outfit outfit, Hooks hooks) {
    List<Tool> tools = new ArrayList<>(outfit.tools(bench.toolShell(), parts.cancellation()));
    for (Servers.Standing server :
        servers.open(
            extras.servers(),
            project.preferences().environment(),
            ledger.scrubber(),
            parts.cancellation())) {
      tools.addAll(server.tools());
      server
          .failure()
          .ifPresent(
              why ->
                  outfit.warn(
                      "the MCP server "
                          + server.name()
                          + " is skipped, as "
                          + why
                          + ". /mcp tries it again"));
    }
    return bench.chokepoint(
        tools,
        switch (extras.mode().writing()) {
          case ALWAYS -> List.of(hooks);
          case AFTER_A_FAILING_TEST -> List.of(new TestsFirst(records, gates), hooks);
          case NEVER -> List.of(new ReadOnly(extras.mode().name()), hooks);
        });
  }

  private Dialogue dialogue() {
    return new Dialogue(
        ledger,
        lineup.orElseThrow(),
        Budget.from(settings),
        new Allowance(settings, new UsageLog(project.folders())),
        parts.cancellation(),
        parts.progress());
  }

  /** A dialogue that has the session's conversation so far, and its instructions. */
  private Dialogue begun(String instructions) {
    if (records.last(PromptSet.class).isEmpty() && records.last(HistoryCarried.class).isEmpty()) {
      History.of(
              earlier,
              records.start().kind() == RunKind.GOAL
                  || records.start().task().equals(Resuming.GO_ON))
          .ifPresent(carried -> ledger.append(Provenance.HARNESS, carried));
    }
    Dialogue dialogue = dialogue();
    dialogue.begin(bench.root(), instructions);
    return dialogue;
  }

  private RunEnded compact() {
    return begun("").compact()
        ? COMPLETED
        : new RunEnded(Stop.COMPLETED, "the conversation is too short to gain by it");
  }

  private RunEnded runGates() {
    bench.raiseSandbox();
    gates.examine(1, true);
    Waivers.offer(Verdicts.reach(ledger), ledger, parts.questions(), gates);
    return gates.hasGates() || gates.judgesAPatch()
        ? COMPLETED
        : new RunEnded(
            Stop.NEEDS_PERSON, "no gate was found; name one under [gates] in assay.toml");
  }

  /** The person's own command needs nobody's approval. */
  private RunEnded runCommand(String command) throws IOException {
    gates.awaitBase();
    ledger.append(Provenance.PERSON, new ToolCalled("command", "bash", command, ""));
    Outcome outcome =
        bench
            .openShell()
            .run(
                command,
                bench.root(),
                Bash.UNATTENDED,
                Duration.ofDays(1),
                parts.cancellation(),
                parts.progress());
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
    return COMPLETED;
  }

  /** With nobody to show it to, it goes ahead: the person asked for it, and it can be redone. */
  private RunEnded restore(Timeline.Move move) throws IOException {
    Reversal reversal = new Reversal(bench.snapshots(), bench.root(), move.spans());
    List<String> files = reversal.files();
    List<String> conflicts = reversal.conflicts();
    List<String> others =
        move.spans().stream().flatMap(span -> span.except().stream()).distinct().toList();
    if (!files.isEmpty() && parts.questions().isAttended()) {
      String question =
          (move.redo() ? "Redo" : "Undo")
              + " the changes to "
              + Words.count(files.size(), "file")
              + "?"
              + Upkeep.leftAlone(conflicts, others);
      if (parts
          .questions()
          .ask(new PersonAsked(true, question, reversal.patch()))
          .filter(PersonAnswered::agreed)
          .isEmpty()) {
        return new RunEnded(Stop.COMPLETED, "no file was changed");
      }
    }
    parts.cancellation().check();
    reversal.land();
    ledger.append(
        Provenance.PERSON,
        new FilesRestored(
            move.redo(),
            move.runs(),
            move.stopsAt(),
            reversal.span().from(),
            reversal.span().to(),
            files,
            conflicts,
            others));
    return COMPLETED;
  }

  /** Ends a run that no gate judges. */
  private RunEnded settled(RunEnded end) {
    parts.cancellation().check();
    gates.captureOnly();
    gates.trace();
    Verdicts.reach(ledger);
    return end;
  }
}
