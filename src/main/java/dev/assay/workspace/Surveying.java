package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.config.SizeLimit;
import dev.assay.exec.Site;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the credentials and the repositories of a workspace, for the sandbox to guard. */
public final class Surveying {
  private static final int DEEPEST_IN_IGNORED = 3;
  private static final int MOST_LOOKED_AT = 5000;
  private static final SizeLimit LIMIT = new SizeLimit(4);
  private static final List<String> CONTROLS =
      List.of("config", "config.worktree", "hooks", "commondir", "gitdir", "worktrees");

  private final PathPolicy policy;
  private final Path root;
  private final List<Path> folders = new ArrayList<>();
  private final List<Path> controls = new ArrayList<>();
  private final List<Path> committing = new ArrayList<>();

  private Surveying(PathPolicy policy) {
    this.policy = policy;
    this.root = policy.root();
  }

  public static Site.Survey of(
      PathPolicy policy, Inventory inventory, Listing listing, Set<String> fileNames)
      throws IOException {
    Surveying surveying = new Surveying(policy);
    for (Path repository : listing.repositories()) {
      surveying.addRepository(repository);
    }
    for (Path above = policy.root().getParent();
        above != null && !Files.exists(policy.root().resolve(".git"));
        above = above.getParent()) {
      if (Files.exists(above.resolve(".git"))) {
        surveying.folders.add(above);
        surveying.addRepository(above.resolve(".git"));
        break;
      }
    }
    return new Site.Survey(
        listing
            .unsorted()
            .map(path -> path.substring(path.lastIndexOf('/') + 1))
            .filter(fileNames::contains)
            .collect(toSet()),
        surveying.credentials(inventory, listing),
        surveying.folders,
        surveying.controls,
        surveying.committing);
  }

  /**
   * What the repository tracks is left out: it is in the history, and tests need their sample keys.
   */
  private List<Path> credentials(Inventory inventory, Listing listing) {
    List<Path> found = new ArrayList<>();
    for (String ignored : listing.ignored()) {
      Path path = root.resolve(ignored);
      if (policy.isCredential(ignored)) {
        found.add(path);
      } else if (!inventory.isRebuilt(ignored)
          && !Checkout.DEPENDENCIES.matcher(ignored + "/").find()
          && !Files.exists(path.resolve("pyvenv.cfg"))) {
        try (Stream<Path> below = Files.walk(path, DEEPEST_IN_IGNORED)) {
          below
              .limit(MOST_LOOKED_AT)
              .filter(file -> policy.isCredential(policy.name(file)))
              .forEach(found::add);
        } catch (IOException | UncheckedIOException _) {
          // What is closed to Assay is closed to commands too.
        }
      }
    }
    return found;
  }

  private void addRepository(Path git) throws IOException {
    Path workTree = requireNonNull(git.getParent());
    if (!Files.isRegularFile(git)) {
      addFolder(git, workTree);
      return;
    }
    // A linked work tree or a submodule, whose repository lies elsewhere.
    controls.add(git);
    Path own = git.resolveSibling(text(git).replaceFirst("^gitdir:", "").strip()).normalize();
    Path shared = own.resolve("../..").normalize();
    addFolder(own, workTree);
    addFolder(shared, workTree);
    // Any folder can name a repository, so this one has to name the workspace in return.
    Path back = own.resolve("gitdir");
    if (workTree.equals(root)
        && folders.containsAll(List.of(own, shared))
        && Files.isRegularFile(back)
        && own.resolve(text(back).strip()).normalize().equals(git)) {
      committing.add(own);
      Stream.of("objects", "refs", "logs", "reftable")
          .map(shared::resolve)
          .forEach(committing::add);

      addControls(own, shared);
    }
  }

  private void addFolder(Path git, Path workTree) throws IOException {
    if (Files.isRegularFile(git.resolve("HEAD"))) {
      folders.add(git);
      addOwnHooks(git, workTree);
      if (git.startsWith(root)) {
        addControls(git, git);
      }
    }
  }

  /** What is not there cannot be made read-only, so what git would heed is made, empty. */
  private void addControls(Path git, Path shared) {
    try {
      var _ = git.equals(shared) && git.resolve("hooks").toFile().mkdir();
      var _ =
          settings(shared).toLowerCase(Locale.ROOT).contains("worktreeconfig")
              && git.resolve("config.worktree").toFile().createNewFile();
    } catch (IOException _) {
      // Where Assay cannot make it, no command can.
    }
    CONTROLS.forEach(name -> controls.add(git.resolve(name)));
  }

  private static String settings(Path git) throws IOException {
    return Files.isRegularFile(git.resolve("config")) ? text(git.resolve("config")) : "";
  }

  private static String text(Path file) throws IOException {
    return new String(LIMIT.require(file), UTF_8);
  }

  private void addOwnHooks(Path git, Path workTree) throws IOException {
    Pattern.compile("(?im)^\\s*hooksPath\\s*=\\s*\"?([^\"\\r\\n]+)")
        .matcher(settings(git))
        .results()
        .map(named -> workTree.resolve(named.group(1).strip()).normalize())
        .filter(hooks -> hooks.startsWith(root) && !hooks.equals(root))
        .forEach(controls::add);
  }
}
