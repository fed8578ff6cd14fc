package dev.assay.cli;

import dev.assay.config.Folders;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.exec.Programs;
import dev.assay.model.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A workspace with the settings that hold in it. {@code root} is its real path. */
record Project(Path root, Folders folders, Settings settings, Programs programs, Models models) {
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
    Folders folders = Folders.from(host.environment());
    Settings settings = Settings.load(flags, host.environment(), root, folders);
    return new Project(root, folders, settings, programs, new Models(settings, host.environment()));
  }

  /** A folder for one command's own files, outside the workspace. */
  static Path temporary(Host host) throws IOException {
    return Files.createTempDirectory(
            Path.of(host.environment().getOrDefault("TMPDIR", "/tmp")), "assay-")
        .toRealPath();
  }
}
