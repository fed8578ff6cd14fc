package dev.assay.team;

import dev.assay.config.Setting;
import dev.assay.context.Extension;
import dev.assay.context.Library;
import dev.assay.context.SkillOffer;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.ledger.Records;
import dev.assay.model.ToolSpec;
import dev.assay.projection.Conversation;
import dev.assay.session.Job;
import dev.assay.tool.Arguments;
import dev.assay.tool.Effect;
import dev.assay.tool.ReportFindings;
import dev.assay.tool.Result;
import dev.assay.tool.Safeguard;
import dev.assay.tool.Schema;
import dev.assay.tool.Tool;
import dev.assay.tool.ToolException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Hands a part of the task to a worker with a fresh context, in the same files. */
public final class SpawnSubagent implements Tool {
  private static final int MOST_ROLES_NAMED = 12;

  private final Crew crew;
  private final Records records;
  private final Safeguard safeguard;
  private final List<Extension> roles;
  private final Supplier<Set<String>> parentsTools;

  /** {@code parentsTools} are the names of those that the model is offered. */
  public SpawnSubagent(
      Crew crew,
      Records records,
      Safeguard safeguard,
      List<Extension> roles,
      Supplier<Set<String>> parentsTools) {
    this.crew = crew;
    this.records = records;
    this.safeguard = safeguard;
    this.roles = roles;
    this.parentsTools = parentsTools;
  }

  @Override
  public ToolSpec spec() {
    List<Extension> named = Library.visible(roles);
    named =
        named.size() <= MOST_ROLES_NAMED
            ? named
            : named.stream()
                .filter(role -> role.file().isEmpty() || role.origin().equals("project"))
                .limit(MOST_ROLES_NAMED)
                .toList();
    return new Schema()
        .required(
            "task", Schema.text("All that it needs to know; it sees nothing of this conversation"))
        .optional("role", Schema.text("One of:" + SkillOffer.lines(named)))
        .of(
            "spawn_subagent",
            "Have another agent do part of the work in these files, and wait for its report. It has"
                + " your tools but this one, or fewer if its role only reads, and spends your"
                + " budget.");
  }

  /** Each of the worker's own calls is judged and approved as it makes it. */
  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("role", "helper") + ": " + Conversation.clip(arguments.text("task"), 200);
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    String wanted = arguments.text("role", "");
    Optional<Extension> role = Library.find(roles, wanted);
    String task = arguments.text("task").strip();
    if (task.isEmpty() || (!wanted.isEmpty() && role.isEmpty())) {
      throw new ToolException(
          task.isEmpty()
              ? "The argument task is empty."
              : "There is no role " + wanted + ". Name one of those listed, or none.");
    }
    return new Prepared(() -> spawn(role, task));
  }

  private Result spawn(Optional<Extension> role, String task) {
    safeguard.before(Effect.WRITE);
    String mode = records.start().mode();
    Set<String> allowed = parentsTools.get();
    Crew.Report report =
        crew.run(
            new Assignment(
                    role.map(Extension::name).orElse("helper")
                        + " "
                        + (records.every(WorkerStarted.class).size() + 1),
                    new Job.Errand(
                        task,
                        Optional.of(role.flatMap(each -> each.modeWithin(mode)).orElse(mode)),
                        role.map(Extension::asRole).orElse("")))
                .under(Map.of(Setting.ATTEMPTS, "1"))
                .limitedTo(tool ->
                    allowed.contains(tool.spec().name()) || tool instanceof ReportFindings));
    WorkerEnded ended = report.ended();
    return new Result(
        report.isCompleted(),
        null,
        ended.name()
            + ": "
            + report.outcome()
            + "\nIts tools: "
            + String.join(", ", ended.tools())
            + (ended.files().isEmpty()
                ? ""
                : "\nIt changed, so read again: " + String.join(", ", ended.files()))
            + "\nIts own words, unverified:\n"
            + ended.reply(),
        List.of());
  }
}
