package dev.assay.cli;

import dev.assay.config.Folders;
import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.context.memory.Memory;
import dev.assay.exec.Programs;
import dev.assay.ledger.Scrubber;
import dev.assay.model.Catalogue;
import dev.assay.model.Lineup;
import dev.assay.model.ModelException;
import dev.assay.model.Models;
import dev.assay.routing.RewardLog;
import dev.assay.routing.Router;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A workspace with the settings that hold in it. {@code root} is its real path. */
record Project(Path root, Preferences preferences, Programs programs, Catalogue catalogue) {
  static Project open(Host host, Args args) {
    return open(host, rootOf(host, args), args.settings());
  }

  static Path rootOf(Host host, Args args) {
    return real(host.path(args.find(Flag.WORKSPACE).orElse("")));
  }

  private static Path real(Path workspace) {
    if (!Files.isDirectory(workspace)) {
      throw new UsageException(
          "The workspace "
              + workspace
              + (Files.exists(workspace) ? " is not a folder" : " does not exist"));
    }
    try {
      return workspace.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Project open(Host host, Path workspace, Map<Setting, String> flags) {
    Path root = real(workspace);
    Programs programs = new Programs(host.environment());
    for (String needed : List.of("git", "bash")) {
      if (programs.find(needed).isEmpty()) {
        throw new UsageException("Assay needs " + needed + ", which is not on PATH");
      }
    }
    return new Project(
        root,
        new Preferences(flags, host.environment(), root),
        programs,
        new Catalogue(Folders.from(host.environment())));
  }

  /** For a worker in {@code place}, under the settings of its parent's run and some changes. */
  Project forWorker(Path place, Settings inForce, Map<Setting, String> changes) {
    return new Project(place, new Preferences(preferences, inForce, changes), programs, catalogue);
  }

  /** The person's workspace, of which {@link #root} may be a copy. */
  Path origin() {
    return preferences.workspace();
  }

  Folders folders() {
    return preferences.folders();
  }

  Settings settings() {
    return preferences.settings();
  }

  Models models() {
    return new Models(settings(), preferences.environment(), folders(), catalogue);
  }

  /**
   * The models for a task: those named, or else what calibration speaks for, or else what is at
   * hand.
   */
  Lineup lineup(String task) throws ModelException {
    Models models = models();
    RewardLog rewards = new RewardLog(folders());
    Optional<Lineup> routed =
        settings().find(Setting.MODEL).isEmpty() && rewards.exists()
            ? new Router(rewards).choose(task, preferences, models)
            : Optional.empty();
    return routed.isPresent() ? routed.get() : Lineup.around(models.open(), models, "", Map.of());
  }

  PathPolicy policy() throws IOException {
    return new PathPolicy(root, origin(), folders());
  }

  Memory memory(Scrubber scrubber) {
    return new Memory(folders(), origin(), scrubber, InstantSource.system());
  }

  Scrubber scrubber() {
    return new Scrubber(preferences.environment(), models().keyVariables());
  }
}
