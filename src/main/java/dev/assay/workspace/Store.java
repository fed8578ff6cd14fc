package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.assay.config.AtomicFile;
import dev.assay.config.Folders;
import dev.assay.exec.Programs;
import dev.assay.exec.Trash;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A private git object store that holds snapshots of one workspace, byte for byte. */
public final class Store {
  private final Programs programs;
  private final Path folder;
  private final Path temporary;
  private final Git git;

  /** Opens the store in {@code folder}, making it if need be. Runs may share it. */
  Store(Programs programs, Path folder, Path temporary) throws IOException {
    this.programs = programs;
    this.folder = folder;
    this.temporary = temporary;
    // With an empty work tree, no .gitattributes of the project's can hide a file's diff.
    this.git =
        over(Files.createDirectories(temporary.resolve("empty")), temporary.resolve("no-index"));
    if (!Files.exists(folder.resolve("HEAD"))) {
      for (String part : List.of("objects/pack", "refs", "info")) {
        Files.createDirectories(folder.resolve(part));
      }
      publish("info/attributes", "* -text -filter -ident -working-tree-encoding\n".getBytes(UTF_8));
      publish(
          "config",
          "[core]\nfilemode = true\nquotePath = false\nlooseCompression = 1\nprotectNTFS = false\n"
              .getBytes(UTF_8));
      publish("HEAD", "ref: refs/heads/none\n".getBytes(UTF_8));
    }
  }

  /** Where the store lies, with all else that is kept for the project. */
  public Path folder() {
    return folder;
  }

  /** The folder of a workspace's store. */
  public static Path folderFor(Folders folders, Path root) {
    return folders.ensure("projects").resolve(Folders.nameFor(root));
  }

  /**
   * Removes from the store in {@code folder} what neither the {@code kept} trees nor the last day's
   * runs need.
   */
  public static void prune(Programs programs, Path folder, Set<String> kept) throws IOException {
    Git git = Git.ofStore(programs, folder, folder, folder.resolve("index"));
    // One tree that holds them all keeps the command line short.
    byte[] entries =
        kept.stream()
            .filter(tree ->
                tree.length() == 40
                    && Files.exists(
                        folder.resolve(
                            "objects/" + tree.substring(0, 2) + "/" + tree.substring(2))))
            .map(tree -> "040000 tree " + tree + "\t" + tree + "\n")
            .collect(joining())
            .getBytes(UTF_8);
    git.text(
        "prune",
        "--expire=1.day.ago",
        new String(git.run(entries, List.of("mktree")), UTF_8).strip());
  }

  Git over(Path workTree, Path index) {
    return Git.ofStore(programs, folder, workTree, index);
  }

  private void publish(String name, byte[] content) throws IOException {
    AtomicFile.write(folder.resolve(name), content);
  }

  /** Copies a tree of another repository in, and returns it. */
  String adopt(Git repository, String tree) throws IOException {
    Path pack = Files.createTempFile(temporary, "pack", "");
    try {
      repository.run(
          (tree + "\n").getBytes(UTF_8),
          List.of("pack-objects", "--quiet", "--revs", "--stdout"),
          packing -> packing.redirectOutput(pack.toFile()));
      git.run(
          new byte[0],
          List.of("unpack-objects", "-q"),
          unpacking -> unpacking.redirectInput(pack.toFile()));
      return tree;
    } finally {
      Files.delete(pack);
    }
  }

  /** Gives the tree that a patch starts from, having put it into the store if need be. */
  public interface Start {
    String in(Store store) throws IOException;
  }

  /** A patch from the store of a workspace in which no run is going on. It is not scrubbed. */
  public static String patch(
      Programs programs, Folders folders, PathPolicy policy, Start from, String to)
      throws IOException {
    Path temporary = Trash.temporary(programs.environment());
    try {
      Store store = new Store(programs, folderFor(folders, policy.origin()), temporary);
      return store.patch(from.in(store), to, policy::isCredential, _ -> false);
    } finally {
      Trash.delete(temporary);
    }
  }

  public Tree tree(String id) {
    return new Tree(git, id);
  }

  /** The tree that a patch makes of another. Throws, with git's reason, if it does not apply. */
  public String apply(String tree, byte[] patch, String... options) throws IOException {
    Git draft = draft(tree);
    draft.run(
        patch,
        Stream.concat(Stream.of("apply", "--cached", "--whitespace=nowarn"), Arrays.stream(options))
            .toList());
    return draft.text("write-tree");
  }

  /** A tree like {@code tree}, in which {@code paths} are as in {@code source}, or gone. */
  public String restore(String tree, String source, Set<String> paths) throws IOException {
    List<String> entries = new ArrayList<>();
    paths.forEach(path -> entries.add("0 " + "0".repeat(40) + "\t" + path));
    git.items("ls-tree", "-r", "-z", source).stream()
        .filter(entry -> paths.contains(entry.substring(entry.indexOf('\t') + 1)))
        .forEach(entries::add);
    return amend(tree, entries);
  }

  /** A tree like {@code tree}, with other content in some files. */
  public String rewrite(String tree, Map<String, byte[]> contents) throws IOException {
    List<String> entries = new ArrayList<>();
    for (Map.Entry<String, byte[]> file : contents.entrySet()) {
      String mode =
          git.text("ls-tree", tree, "--", file.getKey()).startsWith("100755") ? "100755" : "100644";
      String blob =
          new String(git.run(file.getValue(), List.of("hash-object", "-w", "--stdin")), UTF_8)
              .strip();
      entries.add(mode + " " + blob + "\t" + file.getKey());
    }
    return amend(tree, entries);
  }

  private String amend(String tree, List<String> entries) throws IOException {
    if (entries.isEmpty()) {
      return tree;
    }
    Git draft = draft(tree);
    draft.feed(entries, "update-index", "--add", "--replace", "-z", "--index-info");
    return draft.text("write-tree");
  }

  private Git draft(String tree) throws IOException {
    Git draft = over(temporary.resolve("empty"), temporary.resolve("index-" + UUID.randomUUID()));
    draft.text("read-tree", tree);
    return draft;
  }

  /** The paths that differ between two trees, or only those of a {@code --diff-filter} kind. */
  public List<String> differences(String from, String to, String filter) throws IOException {
    return from.equals(to)
        ? List.of()
        : git.items(
            "diff-tree",
            "-r",
            "-z",
            "--name-only",
            "--no-renames",
            "--diff-filter=" + filter,
            from,
            to);
  }

  /**
   * The difference between two trees as a patch that {@code git apply} takes.
   *
   * @param withheld the files that are named in it, but whose content is not
   * @param hasASecret whether a text would be scrubbed, after which it would no longer apply
   */
  String patch(String from, String to, Predicate<String> withheld, Predicate<String> hasASecret)
      throws IOException {
    StringBuilder patch = new StringBuilder();
    for (String part :
        new String(diff(List.of(), from, to), ISO_8859_1).split("(?md)^(?=diff --git )", -1)) {
      byte[] bytes = part.getBytes(ISO_8859_1);
      String text = new String(bytes, UTF_8);
      Optional<String> path = Diff.parse(text).files().stream().map(Diff.File::path).findFirst();
      if (path.filter(withheld).isPresent()) {
        patch.append(text.lines().findFirst().orElseThrow()).append("\n" + Diff.WITHHELD + "\n");
      } else if (path.isPresent() && !Arrays.equals(text.getBytes(UTF_8), bytes)) {
        // The ledger holds text, so a file in another encoding has to travel as binary.
        Path attributes = Files.writeString(temporary.resolve("binary"), "* -diff\n");
        patch.append(
            new String(
                diff(
                    List.of("-c", "core.attributesFile=" + attributes), from, to, "--", path.get()),
                UTF_8));
      } else if (path.isPresent() && hasASecret.test(text)) {
        // A hunk's heading quotes a line from further up.
        String narrow =
            new String(diff(List.of(), "-U1", from, to, "--", path.get()), UTF_8)
                .replaceAll("(?md)^(@@ .*? @@).*", "$1");
        patch.append(hasASecret.test(narrow) ? text : narrow);
      } else {
        patch.append(text);
      }
    }
    return patch.toString();
  }

  private byte[] diff(List<String> options, String... what) throws IOException {
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("diff-tree", "-r", "-p", "--binary", "--no-renames", "--histogram"));
    arguments.addAll(List.of(what));
    return git.run(new byte[0], arguments);
  }
}
