package dev.assay.cli;

import dev.assay.config.Folders;
import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.exec.Programs;
import dev.assay.ledger.Scrubber;
import dev.assay.model.Models;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A workspace with the settings that hold in it. {@code root} is its real path. */
record Project(Path root, Preferences preferences, Programs programs) {
  static Project open(Host host, Args args) throws IOException {
    return open(host, host.path(args.find(Flag.WORKSPACE).orElse("")), args.settings());
  }

  static Project open(Host host, Path workspace, Map<Setting, String> flags) throws IOException {
    if (!Files.isDirectory(workspace)) {
      throw new UsageException(
          "The workspace "
              + workspace
              + (Files.exists(workspace) ? " is not a folder" : " does not exist"));
    }
    Programs programs = new Programs(host.environment());
    for (String needed : List.of("git", "bash")) {
      if (programs.find(needed).isEmpty()) {
        throw new UsageException("Assay needs " + needed + ", which is not on PATH");
      }
    }
    Path root = workspace.toRealPath();
    return new Project(root, new Preferences(flags, host.environment(), root), programs);
  }

  Folders folders() {
    return preferences.folders();
  }

  Settings settings() {
    return preferences.settings();
  }

  Models models() {
    return new Models(settings(), preferences.environment());
  }

  PathPolicy policy() throws IOException {
    return new PathPolicy(root, folders());
  }

  Scrubber scrubber() {
    return new Scrubber(preferences.environment(), models().keyVariables());
  }

  /** A folder for one command's own files, outside the workspace. */
  static Path temporary(Host host) throws IOException {
    return Files.createTempDirectory(
            Path.of(host.environment().getOrDefault("TMPDIR", "/tmp")), "assay-")
        .toRealPath();
  }
}
