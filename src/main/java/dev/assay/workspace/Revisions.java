package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.UsageException;
import dev.assay.exec.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Two trees of the person's repository, the patch between them, and what its commits say. */
public record Revisions(Tree before, Tree after, Diff diff, String subjects, String trailers) {
  /** Reads {@code A..B}, {@code A...B}, or one commit against its parent. */
  public static Revisions of(Programs programs, Path root, String range) throws IOException {
    Git here = Git.ofWorkspace(programs, root);
    Git git =
        Git.ofWorkspace(
            programs,
            Path.of(
                here.ask("rev-parse", "--show-toplevel")
                    .orElseThrow(() -> new UsageException(root + " is in no git repository"))));
    String[] ends = range.split("\\.{2,3}", 2);
    String after = commit(git, ends[ends.length - 1]);
    Optional<String> before =
        ends.length == 1
            ? git.ask("rev-parse", "--verify", "--quiet", after + "^")
            : range.contains("...")
                ? git.ask("merge-base", commit(git, ends[0]), after)
                : Optional.of(commit(git, ends[0]));
    String from =
        before.isPresent() ? before.get() : git.text("hash-object", "-t", "tree", "/dev/null");
    String commits = before.map(start -> start + "..").orElse("") + after;
    byte[] patch =
        git.run(
            new byte[0],
            List.of(
                "diff-tree",
                "-r",
                "-p",
                "--no-renames",
                "--no-ext-diff",
                "--no-textconv",
                "--histogram",
                from,
                after));
    return new Revisions(
        new Tree(git, from),
        new Tree(git, after),
        Diff.parse(new String(patch, UTF_8)),
        git.text("log", "--no-show-signature", "--format=%s", commits),
        git.text("log", "--no-show-signature", "--format=%(trailers:only,unfold)", commits));
  }

  /**
   * For a branch's name, the range between it and HEAD: its own commits, or if it has none, those
   * since it. Any other word stays as it is.
   */
  public static String rangeOf(Programs programs, Path root, String word) throws IOException {
    Git git = Git.ofWorkspace(programs, root);
    if (word.equals("HEAD")
        || git.ask(
                "rev-parse",
                "--verify",
                "--quiet",
                "--symbolic-full-name",
                "--end-of-options",
                word)
            .filter(ref -> ref.matches("refs/(heads|remotes)/.*"))
            .isEmpty()) {
      return word;
    } else if (commit(git, word).equals(commit(git, "HEAD"))) {
      throw new UsageException(
          word + " is where you are. Name the branch that it is to go into, or a commit");
    }
    return git.ask("merge-base", "--is-ancestor", word, "HEAD").isPresent()
        ? word + "...HEAD"
        : "HEAD..." + word;
  }

  private static String commit(Git git, String name) throws IOException {
    return git.ask(
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            (name.isEmpty() ? "HEAD" : name) + "^{commit}")
        .orElseThrow(() -> new UsageException(name + " is no commit of this repository"));
  }
}
