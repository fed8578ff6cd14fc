package dev.assay.cli;

import dev.assay.agent.Agent;
import dev.assay.agent.Allowance;
import dev.assay.agent.Briefing;
import dev.assay.agent.Budget;
import dev.assay.agent.Coach;
import dev.assay.agent.Dialogue;
import dev.assay.agent.Goal;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.context.Mode;
import dev.assay.context.Profile;
import dev.assay.context.map.RepoMap;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.HistoryCarried;
import dev.assay.ledger.Event.ImageAttached;
import dev.assay.ledger.Event.PreflightTaken;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.TeamPlanned;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.Stop;
import dev.assay.ledger.Topic;
import dev.assay.model.UsageLog;
import dev.assay.projection.History;
import dev.assay.session.Resuming;
import dev.assay.session.TaskRun;
import dev.assay.team.Crew;
import dev.assay.team.SpawnSubagent;
import dev.assay.team.Swarm;
import dev.assay.tool.Chokepoint;
import dev.assay.tool.Guard;
import dev.assay.tool.Hooks;
import dev.assay.tool.ReadOnly;
import dev.assay.tool.TestsFirst;
import dev.assay.tool.Tool;
import dev.assay.tool.mcp.Servers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The model's own work on a run: a task, or a goal. All of it runs on the agent thread. */
final class Conversing {
  private static final Pattern SPEAKS_OF_HELP = Pattern.compile("(?i)sub-?agent|delegat");

  private final Commission commission;
  private final Settings settings;
  private final Extras extras;
  private final Workbench bench;
  private final Crew crew;
  private final TaskRun.Parts parts;
  private final Ledger ledger;
  private final Records records;

  Conversing(Commission commission, Workbench bench, Crew crew) {
    this.commission = commission;
    this.settings = commission.settings();
    this.extras = commission.extras();
    this.bench = bench;
    this.crew = crew;
    this.parts = bench.parts();
    this.ledger = parts.ledger();
    this.records = ledger.records();
  }

  RunEnded run() throws IOException {
    bench.raiseSandbox();
    RunStarted start = records.start();
    Hooks hooks = bench.hooks(extras.hooks());
    boolean isNew = records.last(PromptSet.class).isEmpty();
    Optional<String> objection = isNew ? hooks.onPrompt(start.task()) : Optional.empty();
    if (objection.isPresent()) {
      return bench.settle(
          new RunEnded(Stop.NEEDS_PERSON, "the task was not sent, as " + objection.get()));
    }
    // One map serves a conversation.
    Optional<RepoMap> map =
        settings.isOn(Setting.REPO_MAP) && !hasHadAMap()
            ? Optional.of(
                bench.drawMap(
                    start.task(),
                    start.mode().equals(Profile.MODE)
                        ? Profile.of(records).answersTo(start.task())
                        : _ -> false))
            : Optional.empty();
    Outfit outfit =
        new Outfit(
            commission.project(),
            settings,
            extras.mode(),
            ledger,
            bench.policy(),
            commission.earlier());
    if (isNew) {
      records
          .last(TeamPlanned.class)
          .ifPresent(plan ->
              new Swarm(crew, ledger, outfit.roles(), settings.count(Setting.CONCURRENCY))
                  .consult(plan.tasks()));
      if (records.last(ImageAttached.class).isEmpty()) {
        parts.steering().attachImages(start.task());
      }
    }
    Dialogue dialogue = begun(outfit.instructions());
    if (isNew) {
      outfit.tell();
    }
    Optional<Benchmarking> benchmarking =
        Optional.of(new Benchmarking(commission, bench, outfit))
            .filter(_ -> start.mode().equals(Profile.MODE) && commission.post().isEmpty());
    if (benchmarking.isPresent() && records.last(PreflightTaken.class).isEmpty()) {
      benchmarking.get().tell();
    }
    Budget budget = Budget.from(settings);
    Briefing briefing = new Briefing(ledger, outfit.rules(), map);
    RunEnded end =
        new Agent(
                ledger,
                dialogue,
                chokepoint(outfit, benchmarking.map(Benchmarking::tool), briefing, hooks),
                bench.gates(),
                parts.questions(),
                parts.steering(),
                briefing,
                hooks,
                new Coach(records, settings.isOn(Setting.REMINDER)),
                extras.mode().writing() == Mode.Writing.NEVER ? budget.withOneAttempt() : budget,
                parts.cancellation())
            .run(
                start.kind() == RunKind.GOAL
                    ? Optional.of(new Goal(ledger, dialogue, settings))
                    : Optional.empty());
    bench.gates().trace();
    return end;
  }

  private boolean hasHadAMap() {
    return Stream.concat(commission.earlier().stream(), Stream.of(records))
        .flatMap(run -> run.every(ContextGiven.class).stream())
        .anyMatch(given -> given.topic() == Topic.MAP);
  }

  private Chokepoint chokepoint(
      Outfit outfit, Optional<Tool> preflight, Briefing briefing, Hooks hooks) {
    List<Tool> tools = new ArrayList<>(outfit.tools(bench.toolShell(), parts.cancellation()));
    preflight.ifPresent(tools::add);
    if (commission.post().isEmpty()) {
      commission.household().servers().keepOnly(extras.servers());
    }
    for (Servers.Standing server :
        commission
            .household()
            .servers()
            .open(
                extras.servers(),
                commission.project().preferences().environment(),
                ledger.scrubber(),
                parts.cancellation())) {
      tools.addAll(server.tools());
      server
          .failure()
          .ifPresent(why ->
              outfit.warn(
                  "the MCP server "
                      + server.name()
                      + " is skipped, as "
                      + why
                      + ". /mcp tries it again"));
    }
    List<String> offered = commission.post().map(Post::offered).orElseGet(ArrayList::new);
    if (commission.post().isEmpty() && delegates()) {
      tools.add(new SpawnSubagent(crew, records, bench, outfit.roles(), () -> Set.copyOf(offered)));
    }
    List<Guard> guards =
        new ArrayList<>(
            switch (extras.mode().writing()) {
              case ALWAYS -> List.<Guard>of();
              case AFTER_A_FAILING_TEST -> List.of(new TestsFirst(records, bench.gates()));
              case NEVER -> List.of(new ReadOnly(extras.mode().name()));
            });
    commission
        .post()
        .map(Post::assignment)
        .ifPresent(assignment -> {
          tools.addAll(assignment.tools().apply(ledger));
          guards.add(assignment);
        });
    guards.addAll(List.of(briefing, hooks));
    Chokepoint chokepoint = bench.chokepoint(tools, guards, hooks.screening(parts.questions()));
    chokepoint.specs().forEach(spec -> offered.add(spec.name()));
    return chokepoint;
  }

  private boolean delegates() {
    String when = settings.text(Setting.SUBAGENTS);
    return when.equals("always")
        || (when.equals("auto")
            && (extras.mode().tools().contains("spawn_subagent")
                || SPEAKS_OF_HELP.matcher(records.start().task()).find()));
  }

  /** One that has been told nothing yet. */
  Dialogue dialogue() {
    return new Dialogue(
        ledger,
        commission.lineup().orElseThrow(),
        Budget.from(settings),
        new Allowance(
            settings,
            new UsageLog(commission.project().folders()),
            commission.purse(),
            ledger.name()),
        parts.cancellation(),
        parts.progress());
  }

  /** A dialogue that has the session's conversation so far, and its instructions. */
  Dialogue begun(String instructions) {
    if (records.last(PromptSet.class).isEmpty() && records.last(HistoryCarried.class).isEmpty()) {
      History.of(
              commission.earlier(),
              records.start().kind() == RunKind.GOAL
                  || records.start().task().equals(Resuming.GO_ON))
          .ifPresent(carried -> ledger.append(Provenance.HARNESS, carried));
    }
    Dialogue dialogue = dialogue();
    dialogue.begin(bench.root(), instructions);
    return dialogue;
  }
}
