package dev.assay.session;

import dev.assay.config.Setting;
import dev.assay.config.SizeLimit;
import dev.assay.context.Profile;
import dev.assay.ledger.Records;
import dev.assay.ledger.TeamTask;
import dev.assay.projection.Timeline;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one run is to do. */
public sealed interface Job {
  /** For a task, however it arrives. That is about a million tokens. */
  SizeLimit LIMIT = new SizeLimit(4);

  /** What the run is called. */
  String text();

  /** A task for the model. */
  record Task(String text) implements Job {}

  /**
   * A task that a command gives: {@code text} is what was typed, and any {@code mode} holds for
   * this run alone.
   */
  record Errand(String text, Optional<String> mode, String instructions) implements Job {}

  /** A task in benchmark mode, with any {@code brief} that a harness adds to it. */
  record Benchmark(String text, Profile profile, String brief) implements Job {}

  /** A task that some roles study first. */
  record Swarm(String text, Optional<String> mode, List<TeamTask> advisers) implements Job {}

  /**
   * Tasks for workers, or with none a goal to be planned. {@code from} is a revision to start at,
   * in place of the workspace.
   */
  record Team(String text, boolean isGoal, Optional<List<TeamTask>> tasks, Optional<String> from)
      implements Job {}

  /**
   * Does the last of the {@code runs} again, with more instructions or other settings. {@code name}
   * is for the checkpoint.
   */
  record Refine(
      String text,
      List<Records> runs,
      String instructions,
      Map<Setting, String> settings,
      Optional<String> name)
      implements Job {}

  /** Draws lessons from verified runs. */
  record Learn(String text, List<Records> runs) implements Job {}

  /** An objective that the model is kept at, round after round. */
  record Goal(String text) implements Job {}

  /** The gates, with no model. */
  record Gates(String text) implements Job {}

  /** A command of the person's own, written with its leading mark. */
  record Command(String text) implements Job {}

  /** Compacts the session's conversation. */
  record Compact(String text) implements Job {}

  /** Only records that the person has accepted the tree, so that a later process knows it too. */
  record Accept(String text) implements Job {}

  /** Saves a checkpoint. */
  record Checkpoint(String text, String name) implements Job {}

  /** Undoes or redoes work. */
  record Restore(String text, Timeline.Move move) implements Job {}

  /**
   * Takes up a run that was cut off: to finish its work if {@code goOn}, and else only to end it.
   */
  record Resume(String text, StoredRun run, boolean goOn) implements Job {}
}
