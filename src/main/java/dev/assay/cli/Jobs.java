package dev.assay.cli;

import dev.assay.agent.Lessons;
import dev.assay.agent.Waivers;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.context.Profile;
import dev.assay.exec.Outcome;
import dev.assay.gate.GateEngine;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.FilesRestored;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.ProfileChosen;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.TeamPlanned;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.Stop;
import dev.assay.ledger.Topic;
import dev.assay.projection.Timeline;
import dev.assay.projection.Upkeep;
import dev.assay.session.Job;
import dev.assay.session.TaskRun;
import dev.assay.team.Refinement;
import dev.assay.team.Team;
import dev.assay.tool.Bash;
import dev.assay.verify.Words;
import dev.assay.workspace.Branch;
import dev.assay.workspace.Reversal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What each kind of job does with a run's workbench. All of it runs on the agent thread. */
final class Jobs {
  private static final RunEnded COMPLETED = new RunEnded(Stop.COMPLETED, "");

  private final Workbench bench;
  private final Commission commission;
  private final Hiring crew;
  private final Conversing conversing;
  private final TaskRun.Parts parts;
  private final Ledger ledger;
  private final Records records;
  private final GateEngine gates;

  Jobs(Commission commission, Workbench bench) {
    this.commission = commission;
    this.bench = bench;
    this.crew = new Hiring(commission, bench);
    this.conversing = new Conversing(commission, bench, crew);
    this.parts = bench.parts();
    this.ledger = parts.ledger();
    this.records = ledger.records();
    this.gates = bench.gates();
  }

  static RunKind kindOf(Job job) {
    return switch (job) {
      case Job.Task _, Job.Errand _, Job.Benchmark _, Job.Swarm _, Job.Resume _ -> RunKind.TASK;
      case Job.Team team -> team.isGoal() ? RunKind.TEAM_GOAL : RunKind.TEAM_TASKS;
      case Job.Goal _ -> RunKind.GOAL;
      case Job.Gates _ -> RunKind.GATES;
      case Job.Command _,
          Job.Compact _,
          Job.Learn _,
          Job.Refine _,
          Job.Accept _,
          Job.Checkpoint _,
          Job.Restore _ ->
          RunKind.COMMAND;
    };
  }

  /** {@code begun} are the records of a run that is resumed. */
  static boolean needsModel(Job job, Optional<Records> begun) {
    return job instanceof Job.Resume resume
        ? resume.goOn()
            && begun
                .filter(run ->
                    (run.start().kind().isTheModels() || run.start().kind().isATeams())
                        && run.last(RunEnded.class).isEmpty())
                .isPresent()
        : kindOf(job).isTheModels()
            || job instanceof Job.Compact
            || job instanceof Job.Learn
            || job instanceof Job.Team
            || job instanceof Job.Refine;
  }

  static String modeOf(Job job, Settings settings) {
    Optional<String> own =
        switch (job) {
          case Job.Errand errand -> errand.mode();
          case Job.Swarm swarm -> swarm.mode();
          case Job.Benchmark _ -> Optional.of(Profile.MODE);
          default -> Optional.empty();
        };
    return own.orElse(settings.text(Setting.MODE));
  }

  /** Records what a job has beyond its text, so that a resumed run has it too. */
  static void recordBrief(Job job, Ledger ledger) {
    if (job instanceof Job.Errand errand && !errand.instructions().isEmpty()) {
      ledger.append(
          Provenance.FILE,
          new ContextGiven(
              Topic.COMMAND,
              errand.text().startsWith("/") ? errand.text().split("\\s", 2)[0] : "its brief",
              errand.instructions()));
    } else if (job instanceof Job.Benchmark(String _, Profile profile, String brief)) {
      ledger.append(Provenance.PERSON, new ProfileChosen(profile.name()));
      if (!brief.isEmpty()) {
        ledger.append(
            Provenance.FILE, new ContextGiven(Topic.COMMAND, "the harness's brief", brief));
      }
    } else if (job instanceof Job.Swarm swarm) {
      ledger.append(Provenance.PERSON, new TeamPlanned(swarm.advisers()));
    } else if (job instanceof Job.Team team) {
      team.tasks().ifPresent(tasks -> ledger.append(Provenance.PERSON, new TeamPlanned(tasks)));
    }
  }

  Supplier<RunEnded> work(Job job) {
    return () -> {
      try {
        return doing(job);
      } catch (IOException e) {
        throw new UncheckedIOException(e.getMessage(), e);
      }
    };
  }

  private RunEnded doing(Job job) throws IOException {
    return switch (job) {
      case Job.Task _, Job.Errand _, Job.Benchmark _, Job.Swarm _, Job.Goal _ -> conversing.run();
      case Job.Team team -> lead(team.from());
      case Job.Gates _ -> runGates();
      case Job.Refine refine ->
          bench.settle(
              new Refinement(crew, parts, gates, bench.snapshots(), bench.root()).run(refine));
      case Job.Learn(String _, List<Records> runs) ->
          bench.settle(
              new Lessons(
                      ledger, conversing.dialogue(), commission.project().memory(ledger.scrubber()))
                  .draw(runs));
      case Job.Command(String text) -> bench.settle(runCommand(text.substring(1).strip()));
      case Job.Compact _ -> bench.settle(compact());
      case Job.Accept _ -> bench.settle(COMPLETED);
      case Job.Checkpoint(String _, String name) -> {
        gates.checkpoint(name, "");
        yield bench.settle(COMPLETED);
      }
      case Job.Restore(String _, Timeline.Move move) -> bench.settle(restore(move));
      case Job.Resume resume -> resume(resume.goOn());
    };
  }

  private RunEnded resume(boolean goOn) throws IOException {
    RunKind kind = records.start().kind();
    if (commission.lineup().isPresent() && kind.isATeams()) {
      return lead(Optional.empty());
    } else if (commission.lineup().isEmpty() || records.last(PromptSet.class).isPresent()) {
      // Only a swarm that had not yet reported takes its workers up again.
      crew.endOrphans();
    }
    return commission.lineup().isPresent()
        ? conversing.run()
        : goOn && kind == RunKind.GATES
            ? runGates()
            : bench.settle(new RunEnded(Stop.UNFINISHED, "the run was cut off"));
  }

  private RunEnded lead(Optional<String> from) throws IOException {
    bench.raiseSandbox();
    Optional<String> revision = from.or(() -> commission.given().find(Flag.BASE));
    try {
      return new Team(crew, parts, gates, commission.settings(), commission.earlier())
          .run(
              bench.snapshots().store(),
              bench.branch(),
              revision.isPresent()
                  ? Optional.of(
                      Branch.commitOf(
                          commission.project().programs(), bench.root(), revision.get()))
                  : Optional.empty());
    } finally {
      crew.endOrphans();
    }
  }

  private RunEnded compact() {
    return conversing.begun("").compact()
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
}
