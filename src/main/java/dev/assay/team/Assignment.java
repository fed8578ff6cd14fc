package dev.assay.team;

import dev.assay.config.Setting;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Records;
import dev.assay.session.Job;
import dev.assay.tool.Effect;
import dev.assay.tool.Guard;
import dev.assay.tool.Tool;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What one worker is to do.
 *
 * @param apart its own work tree; with none it works in its parent's files
 * @param settings those that differ from its parent's
 * @param earlier the runs whose conversation it goes on from
 * @param permits which tools it may have, of those that it would
 * @param tools any that it has besides, given its ledger
 */
public record Assignment(
    String name,
    Job job,
    Optional<Apart> apart,
    Map<Setting, String> settings,
    List<Records> earlier,
    Predicate<Tool> permits,
    Function<Ledger, List<Tool>> tools)
    implements Guard {
  /** A work tree that holds {@code start} at first, and is judged against {@code base}. */
  public record Apart(String base, String start) {}

  /** With a fresh context, in its parent's files. */
  Assignment(String name, Job job) {
    this(name, job, Optional.empty(), Map.of(), List.of(), _ -> true, _ -> List.of());
  }

  /** A server acts on the person's own files, so only those of its tools that read go along. */
  Assignment in(String base, String start) {
    return new Assignment(
        name,
        job,
        Optional.of(new Apart(base, start)),
        settings,
        earlier,
        permits.and(tool -> tool.effect() != Effect.OUTSIDE),
        tools);
  }

  Assignment under(Map<Setting, String> changes) {
    return new Assignment(name, job, apart, changes, earlier, permits, tools);
  }

  Assignment after(List<Records> runs) {
    return new Assignment(name, job, apart, settings, runs, permits, tools);
  }

  Assignment limitedTo(Predicate<Tool> allowed) {
    return new Assignment(name, job, apart, settings, earlier, permits.and(allowed), tools);
  }

  Assignment given(Function<Ledger, List<Tool>> more) {
    return new Assignment(name, job, apart, settings, earlier, permits, more);
  }

  /** For one that is only to be ended. */
  public static Assignment of(WorkerStarted started) {
    return new Assignment(started.name(), new Job.Task(started.task()));
  }

  @Override
  public Optional<String> bars(Tool tool) {
    return Optional.of("this worker was not given that tool").filter(_ -> !permits.test(tool));
  }
}
