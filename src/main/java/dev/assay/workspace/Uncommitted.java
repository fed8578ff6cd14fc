package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.Folders;
import dev.assay.exec.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the person's repository holds beyond the commit that it was at. The repository is found
 * beforehand, since one that a run's commands made could name programs for git to run.
 */
public final class Uncommitted {
  private final Programs programs;
  private final Git repository;
  private final String head;

  private Uncommitted(Programs programs, Git repository, String head) {
    this.programs = programs;
    this.repository = repository;
    this.head = head;
  }

  /** Nothing where the workspace is in no commit. */
  public static Optional<Uncommitted> in(Programs programs, Path root) throws IOException {
    Git git = Git.ofWorkspace(programs, root);
    List<String> found =
        git.ask("rev-parse", "--absolute-git-dir", "--show-toplevel", "HEAD:./")
            .orElse("")
            .lines()
            .toList();
    return Optional.of(found)
        .filter(three -> three.size() == 3)
        .map(three ->
            new Uncommitted(
                programs,
                git.with(Map.of("GIT_DIR", three.get(0), "GIT_WORK_TREE", three.get(1))),
                three.get(2)));
  }

  /** In git's short format. */
  public String status() throws IOException {
    return new String(
        repository.run(
            new byte[0],
            List.of(
                "status",
                "--porcelain",
                "--untracked-files=all",
                "--ignore-submodules=all",
                "--",
                ".")),
        UTF_8);
  }

  /** The patch from that commit to a snapshot: staged, unstaged and untracked files alike. */
  public String patchTo(String tree, PathPolicy policy, Folders folders) throws IOException {
    return Store.patch(programs, folders, policy, store -> store.adopt(repository, head), tree);
  }

  /** Whether a snapshot is that commit's own tree. */
  public boolean startsAt(String tree) {
    return head.equals(tree);
  }
}
