package dev.assay.context;

import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Folders;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The places that files for the model's instructions are taken from.
 *
 * @param top the repository that the workspace lies in, or else the workspace
 */
public record Reach(PathPolicy policy, Folders folders, Path top) {
  public static Reach of(PathPolicy policy, Folders folders) {
    Path top = policy.root();
    while (top != null
        && !top.resolve(".git").toFile().exists()
        && policy.origin().equals(policy.root())) {
      top = top.getParent();
    }
    return new Reach(policy, folders, requireNonNullElse(top, policy.root()));
  }

  public Path root() {
    return policy.root();
  }

  /** What Assay keeps for this workspace. */
  public Path kept() {
    return folders.ofProject(policy.origin());
  }

  /** Throws if a project's file is a link that would have something else sent to the model. */
  Path admit(Path file) throws IOException {
    boolean isThePersons =
        top.equals(folders.home())
            || Stream.of(folders.config(), folders.state())
                .anyMatch(own -> file.startsWith(own) && !root().startsWith(own));
    if (file.startsWith(top) && !isThePersons) {
      Path real = file.toRealPath();
      if (!real.startsWith(top)
          || policy.isOffLimits(real)
          || real.startsWith(top.resolve(".git"))) {
        throw new IOException("it is a link to something other than the project's own files");
      }
    }
    return file;
  }

  String name(Path file) {
    return policy.name(file);
  }

  String skipped(Path file, Exception why) {
    return name(file)
        + " is skipped: "
        + String.valueOf(why.getMessage()).lines().findFirst().orElse("");
  }
}
