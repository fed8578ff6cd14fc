package dev.assay.team;

import dev.assay.agent.Waivers;
import dev.assay.config.Resources;
import dev.assay.config.Settings;
import dev.assay.gate.GateEngine;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.BranchMoved;
import dev.assay.ledger.Event.PersonWarned;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.TeamPlanned;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.Stop;
import dev.assay.ledger.TeamTask;
import dev.assay.projection.Conversation;
import dev.assay.projection.Teamwork;
import dev.assay.session.Job;
import dev.assay.session.TaskRun;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import dev.assay.workspace.Branch;
import dev.assay.workspace.Store;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A run whose work is done by others, on a branch: given tasks, or a goal that is first planned.
 * Owned by the agent thread.
 */
public final class Team {
  private static final Pattern VERDICT_ON_GOAL =
      Pattern.compile("(?is)[\\s*_#]*(NOT )?MET\\b[*_:.\\s]*(.*)");

  private final Crew crew;
  private final Ledger ledger;
  private final Records records;
  private final GateEngine gates;
  private final TaskRun.Parts parts;
  private final Settings settings;
  private final List<Records> earlier;

  /** {@code earlier} are the session's runs before this one. */
  public Team(
      Crew crew, TaskRun.Parts parts, GateEngine gates, Settings settings, List<Records> earlier) {
    this.earlier = earlier;
    this.crew = crew;
    this.parts = parts;
    this.ledger = parts.ledger();
    this.records = ledger.records();
    this.gates = gates;
    this.settings = settings;
  }

  /**
   * The verdict is that of all that landed, against the base. {@code from} is the commit to start
   * at, in place of the workspace.
   */
  public RunEnded run(Store store, Branch branch, Optional<String> from) throws IOException {
    BaseSealed base = records.last(BaseSealed.class).orElseThrow();
    RunEnded end =
        base.gates().stream().noneMatch(gate -> gate.tests() && gate.blocking())
            ? new RunEnded(
                Stop.NEEDS_PERSON,
                "only verified work lands, and this project has no test gate; name one under"
                    + " [gates] in assay.toml")
            : work(store, branch, from, base.tree());
    parts.cancellation().check();
    gates.examine(1, false);
    Verdict verdict =
        Waivers.offer(Verdicts.reach(ledger), ledger, parts.questions(), gates).verdict();
    return verdict == Verdict.REFUSED
        ? new RunEnded(Stop.NEEDS_PERSON, end.message() + "; what landed does not pass as a whole")
        : end;
  }

  private RunEnded work(Store store, Branch branch, Optional<String> from, String base)
      throws IOException {
    boolean isGoal = records.start().kind() == RunKind.TEAM_GOAL;
    gates.startBaseline();
    // Before any planning, while the repository is still as the snapshot found it.
    if (records.last(BranchMoved.class).isEmpty()) {
      Optional<String> uncommitted =
          from.isPresent() ? Optional.empty() : branch.commitUncommitted(base);
      uncommitted.ifPresent(_ ->
          ledger.append(
              Provenance.HARNESS,
              new PersonWarned(
                  "your uncommitted work is the branch's first commit, so git stash -u before"
                      + " you merge it")));
      ledger.append(
          Provenance.HARNESS,
          new BranchMoved(
              branch.name(), from.or(() -> uncommitted).orElse(branch.head()), base, ""));
    }
    Optional<String> unplanned =
        records.last(TeamPlanned.class).isPresent()
            ? Optional.empty()
            : isGoal ? plan(base) : Optional.of("it was cut off before its tasks were recorded");
    if (unplanned.isPresent()) {
      return new RunEnded(Stop.UNFINISHED, unplanned.get());
    }
    MergeQueue queue = new MergeQueue(crew, ledger, store, branch, gates, parts.cancellation());
    Schedule schedule = new Schedule(crew, parts, queue, settings, earlier);
    List<TeamTask> tasks = records.last(TeamPlanned.class).orElseThrow().tasks();
    String background =
        isGoal
            ? "That is your part of this goal; other agents do the rest:\n" + records.start().task()
            : "";
    schedule.carryOut(
        tasks,
        tasks.size() > 1
            ? background
            : isGoal ? "That is the plan for this goal:\n" + records.start().task() : "");
    Set<String> done = Teamwork.done(records);
    List<String> left =
        tasks.stream().map(TeamTask::name).filter(name -> !done.contains(name)).toList();
    String standing =
        records.every(BranchMoved.class).stream().filter(moved -> !moved.task().isEmpty()).count()
            + " of "
            + Words.count(tasks.size(), "task")
            + " landed on "
            + branch.name();
    if (!left.isEmpty()) {
      return new RunEnded(
          records.every(WorkerEnded.class).stream().anyMatch(worker -> worker.stop() == Stop.BUDGET)
              ? Stop.BUDGET
              : Stop.NEEDS_PERSON,
          standing + "; left: " + Words.some(left));
    }
    return (isGoal ? finishGoal(queue, schedule) : Optional.<String>empty())
        .map(why -> new RunEnded(Stop.UNFINISHED, standing + ", but " + why))
        .orElse(new RunEnded(Stop.COMPLETED, standing));
  }

  /** Returns why there is no plan, if there is none. */
  private Optional<String> plan(String base) {
    Crew.Report planner =
        crew.run(
            new Assignment("the planner", errand("plan", "planning.txt"))
                .in(base, base)
                .given(own -> List.of(new PlanTasks(own))));
    Optional<TeamPlanned> plan = planner.records().flatMap(run -> run.last(TeamPlanned.class));
    plan.ifPresent(planned -> ledger.append(Provenance.MODEL, planned));
    return plan.isPresent()
        ? Optional.empty()
        : Optional.of(
            "no plan was made: "
                + planner.records().stream()
                    .flatMap(run -> run.every(ToolFinished.class).reversed().stream())
                    .filter(call -> call.tool().equals("plan_tasks"))
                    .map(ToolFinished::output)
                    .findFirst()
                    .orElse(planner.isCompleted() ? "the planner gave none" : planner.outcome()));
  }

  /**
   * A fresh worker checks the whole, and one more does what it misses. Its yes is no evidence, and
   * no verdict reads it.
   */
  private Optional<String> finishGoal(MergeQueue queue, Schedule schedule) {
    Optional<Matcher> answer = check("the check", queue.tree());
    if (answer.filter(found -> found.group(1) != null).isPresent()) {
      schedule.carryOut(
          List.of(
              new TeamTask("the rest", "Finish this goal: " + records.start().task(), List.of())),
          "Most of it is done. A check found:\n" + answer.get().group(2));
      answer = check("the second check", queue.tree());
    }
    return answer.isEmpty()
        ? Optional.of("the check of the whole goal gave no answer")
        : answer
            .filter(found -> found.group(1) != null)
            .map(found ->
                "a check of the whole goal found: "
                    + Conversation.clip(found.group(2).strip(), 600));
  }

  private Optional<Matcher> check(String name, String tree) {
    parts.cancellation().check();
    return Optional.of(
            VERDICT_ON_GOAL.matcher(
                crew.run(new Assignment(name, errand("research", "checking.txt")).in(tree, tree))
                    .ended()
                    .reply()))
        .filter(Matcher::matches);
  }

  private Job errand(String mode, String instructions) {
    return new Job.Errand(
        records.start().task(), Optional.of(mode), Resources.text(Team.class, instructions));
  }
}
