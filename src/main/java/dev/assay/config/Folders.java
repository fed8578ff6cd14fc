package dev.assay.config;

import dev.assay.verify.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;

/** Where Assay keeps its own files: by XDG, or all under {@code ASSAY_HOME}. */
public record Folders(Path home, Path config, Path state) {
  public static Folders from(Map<String, String> environment) {
    Path home = path(environment, "HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
    Optional<Path> all = path(environment, "ASSAY_HOME");
    return new Folders(
        home,
        all.orElse(
            path(environment, "XDG_CONFIG_HOME").orElse(home.resolve(".config")).resolve("assay")),
        all.orElse(
            path(environment, "XDG_STATE_HOME")
                .orElse(home.resolve(".local/state"))
                .resolve("assay")));
  }

  private static Optional<Path> path(Map<String, String> environment, String variable) {
    return Optional.ofNullable(environment.get(variable))
        .filter(value -> !value.isBlank())
        .map(value -> Path.of(value).toAbsolutePath().normalize());
  }

  /** What is kept for one workspace: its memory, its map and the skills that it has learned. */
  public Path ofProject(Path workspace) {
    return ofProjects().resolve(nameFor(workspace));
  }

  /** What a workspace's files are kept under, in each part of the state folder. */
  public static String nameFor(Path workspace) {
    return Sha256.of(workspace.toString()).substring(0, 16);
  }

  public Path ofProjects() {
    return state.resolve("memory");
  }

  public Path log() {
    return state.resolve("logs/assay.log");
  }

  /** A folder in the state folder, made for its owner alone, since runs hold file contents. */
  public Path ensure(String name) {
    return ensure(state.resolve(name));
  }

  /** As {@link #ensure(String)}, for a whole path. */
  public static Path ensure(Path folder) {
    try {
      return Files.createDirectories(
              folder,
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
          .toRealPath();
    } catch (IOException e) {
      throw new UsageException(
          "Cannot make the state folder "
              + folder
              + " ("
              + e
              + "). Set ASSAY_HOME to a folder that you can write.",
          e);
    }
  }
}
