package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.UsageException;
import dev.assay.exec.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A branch of Assay's own in the person's repository. Their index, files and other branches are
 * never touched.
 */
public final class Branch {
  private static final String LINK = "120000";

  private final Git git;
  private final Git drafting;
  private final PathPolicy policy;
  private final Store store;
  private final String name;
  private final String prefix;

  /** {@code index} is a file of the run's own, for drafts. */
  public Branch(Programs programs, PathPolicy policy, Store store, String name, Path index)
      throws IOException {
    this.policy = policy;
    Git here = Git.ofWorkspace(programs, policy.root());
    this.prefix = here.text("rev-parse", "--show-prefix");
    this.git = Git.ofWorkspace(programs, Path.of(here.text("rev-parse", "--show-toplevel")));
    Git named =
        git.ask("var", "GIT_COMMITTER_IDENT").isPresent()
            ? git
            : git.with(
                Map.of(
                    "GIT_AUTHOR_NAME",
                    "Assay",
                    "GIT_AUTHOR_EMAIL",
                    "assay@localhost",
                    "GIT_COMMITTER_NAME",
                    "Assay",
                    "GIT_COMMITTER_EMAIL",
                    "assay@localhost"));
    this.drafting = named.with(Map.of("GIT_INDEX_FILE", index.toString()));
    this.store = store;
    this.name = name;
  }

  /** The commit that a revision names. Throws if the workspace has none. */
  public static String commitOf(Programs programs, Path root, String revision) throws IOException {
    Git git = Git.ofWorkspace(programs, root);
    if (git.ask("rev-parse", "--verify", "--quiet", "refs/heads/assay").isPresent()) {
      throw new UsageException(
          "Work lands on a branch under assay/, which git cannot have beside your branch assay;"
              + " rename that");
    }
    return git.ask("rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{commit}")
        .orElseThrow(() ->
            new UsageException(
                "Work lands on a git branch, and "
                    + root
                    + (revision.equals("HEAD")
                        ? " is in no repository with a commit"
                        : " has no commit " + revision)));
  }

  public String name() {
    return name;
  }

  public String head() throws IOException {
    return git.text("rev-parse", "HEAD");
  }

  /**
   * A commit on top of HEAD of the work in the {@code snapshot} that the person has not committed,
   * credentials aside; nothing if there is none.
   */
  public Optional<String> commitUncommitted(String snapshot) throws IOException {
    Set<String> captured = store.tree(snapshot).paths();
    List<String> paths =
        git
            .items(
                "--literal-pathspecs",
                "status",
                "--porcelain",
                "-z",
                "--no-renames",
                "--untracked-files=all",
                "--ignore-submodules=all",
                "--",
                "./" + prefix)
            .stream()
            .filter(entry ->
                entry.substring(0, 2).contains("D")
                    || captured.contains(entry.substring(3 + prefix.length())))
            .map(entry -> entry.substring(3 + prefix.length()))
            .filter(path -> !policy.isCredential(path))
            .distinct()
            .toList();
    return paths.isEmpty()
        ? Optional.empty()
        : Optional.of(
            commit(head(), snapshot, paths, "Keep the uncommitted work that the run began from"));
  }

  /**
   * A commit on top of {@code parent} in which those paths are as in a snapshot. No branch points
   * at it yet.
   */
  public String commit(String parent, String snapshot, List<String> paths, String message)
      throws IOException {
    Tree tree = store.tree(snapshot);
    Map<String, String> modes = tree.modes();
    Map<String, byte[]> contents = tree.read(paths);
    List<String> entries = new ArrayList<>();
    for (String path : paths) {
      String mode = modes.get(path);
      if (mode != null && policy.isCredential(path)) {
        throw new IOException(
            "it changes " + path + ", a credential path, which Assay does not commit");
      } else if (mode == null) {
        entries.addFirst("0 " + "0".repeat(parent.length()) + "\t" + prefix + path);
      } else {
        byte[] content =
            Optional.ofNullable(contents.get(path))
                .orElseThrow(() -> new IOException("A file's name has a line break in it"));
        // By its path, so that line endings and filters are as the person's own git add would leave
        // them.
        byte[] blob =
            git.run(
                content,
                List.of(
                    "hash-object",
                    "-w",
                    "--stdin",
                    mode.equals(LINK) ? "--no-filters" : "--path=" + prefix + path));
        entries.add(mode + " " + new String(blob, UTF_8).strip() + "\t" + prefix + path);
      }
    }
    drafting.text("read-tree", parent);
    requireOutsideSubmodules(paths);
    drafting.feed(entries, "update-index", "--add", "-z", "--index-info");
    return new String(
            drafting.run(
                message.replace("\0", "").getBytes(UTF_8),
                List.of("commit-tree", "--no-gpg-sign", "-p", parent, drafting.text("write-tree"))),
            UTF_8)
        .strip();
  }

  private void requireOutsideSubmodules(List<String> paths) throws IOException {
    for (String entry : drafting.items("ls-files", "-z", "--stage")) {
      String folder = entry.substring(entry.indexOf('\t') + 1) + "/";
      if (entry.startsWith("160000")
          && paths.stream().anyMatch(path -> (prefix + path).startsWith(folder))) {
        throw new IOException(
            "it changes the submodule " + folder + ", which no commit here can hold");
      }
    }
  }

  /**
   * Throws if the person has checked the branch out, or it is at none of the commits that the run
   * has put it at.
   */
  public void requireUntouched(Collection<String> own) throws IOException {
    if (tip().filter(commit -> !own.contains(commit)).isPresent()) {
      throw new IOException(
          "the branch " + name + " was moved by someone else, so it is left as it is");
    } else if (git.text("worktree", "list", "--porcelain")
        .lines()
        .anyMatch(("branch refs/heads/" + name)::equals)) {
      throw new IOException("the branch " + name + " is checked out, so it is left as it is");
    }
  }

  /** {@code own} are the commits that the run has put it at. */
  public void moveTo(String commit, Collection<String> own) throws IOException {
    String now = tip().orElse("");
    if (!now.equals(commit)) {
      requireUntouched(own);
      git.text("-c", "core.hooksPath=/dev/null", "update-ref", "refs/heads/" + name, commit, now);
    }
  }

  private Optional<String> tip() throws IOException {
    return git.ask("rev-parse", "--verify", "--quiet", "refs/heads/" + name);
  }
}
