package dev.assay.config;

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

  public Path log() {
    return state.resolve("logs/assay.log");
  }

  /** A folder in the state folder, made for its owner alone, since runs hold file contents. */
  public Path ensure(String name) {
    try {
      return Files.createDirectories(
              state.resolve(name),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
          .toRealPath();
    } catch (IOException e) {
      throw new UsageException(
          "Cannot make the state folder "
              + state.resolve(name)
              + " ("
              + e
              + "). Set ASSAY_HOME to a folder that you can write.",
          e);
    }
  }
}
