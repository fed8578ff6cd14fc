package dev.assay.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.assay.config.Folders;
import dev.assay.exec.Programs;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists the files that count: those that the base's ignore rules let through, and those that the
 * person's repository tracks all the same. Nested repositories count as plain folders. Safe for any
 * thread.
 */
public final class Inventory {
  private static final int MOST_FILES = 500_000;
  private static final int MOST_SKIPPED = 500;
  private static final long MOST_BYTES = 8L << 30;

  /**
   * Paths relative to the workspace. An ignored folder is listed once, without its contents. {@code
   * repositories} are the {@code .git} entries, and {@code privateModes} those of the files that
   * others may not read.
   */
  public record Listing(
      NavigableSet<String> files,
      List<String> ignored,
      List<Path> repositories,
      Map<String, String> privateModes) {}

  /**
   * What decides which files count, to be stored. {@code tracked} are those that only the
   * repository lets through.
   */
  record Saved(IgnoreRules.Saved rules, List<String> tracked) {}

  private final PathPolicy policy;
  private final Path root;
  private final IgnoreRules rules = new IgnoreRules();
  private final Set<String> tracked = new HashSet<>();
  private @Nullable Set<String> forced;
  private final Listing atBase;
  private @Nullable List<String> skipped;

  /** Walks the workspace, and fixes its ignore rules as they are now. */
  public static Inventory of(PathPolicy policy, Programs programs, Folders folders)
      throws IOException {
    return new Inventory(
        policy,
        Git.ofWorkspace(programs, policy.root()),
        Path.of(
            programs.environment().getOrDefault("XDG_CONFIG_HOME", folders.home() + "/.config")));
  }

  /** Walks the workspace under the rules of an earlier base. */
  Inventory(PathPolicy policy, Saved saved) throws IOException {
    this.policy = policy;
    this.root = policy.root();
    rules.recall(saved.rules());
    tracked.addAll(saved.tracked());
    atBase = walk(false);
  }

  Saved save() {
    return new Saved(rules.save(), List.copyOf(forced()));
  }

  /**
   * The files that count only because they are tracked. It is worked out late, so that the first
   * listing is quick.
   */
  private synchronized Set<String> forced() {
    if (forced == null) {
      Map<Path, Boolean> open = new HashMap<>();
      forced =
          tracked.stream()
              .filter(
                  path -> {
                    Path file = root.resolve(path);
                    return policy.isCredential(path)
                        || rules.ignores(file, false)
                        || !open.computeIfAbsent(requireNonNull(file.getParent()), this::isOpen);
                  })
              .collect(toCollection(TreeSet::new));
    }
    return forced;
  }

  private Inventory(PathPolicy policy, Git repository, Path configHome) throws IOException {
    this.policy = policy;
    this.root = policy.root();
    List<String> places =
        repository
            .ask("rev-parse", "--show-toplevel", "--git-path", "info/exclude")
            .orElse("")
            .lines()
            .toList();
    if (places.size() == 2) {
      tracked.addAll(repository.items("ls-files", "-z"));
      Path top = Path.of(places.getFirst());
      // A folder that an outer repository knows nothing of is not bound by that one's rules.
      if (top.equals(root) || !tracked.isEmpty()) {
        rules.learnExcludes(top, root.resolve(places.getLast()));
        rules.learnExcludes(
            top,
            repository
                .ask("config", "--path", "core.excludesFile")
                .map(root::resolve)
                .orElse(configHome.resolve("git/ignore")));
        for (Path above = root.getParent();
            above != null && above.startsWith(top);
            above = above.getParent()) {
          rules.learn(above);
        }
      }
    }
    atBase = walk(true);
  }

  /** The files as they were when the rules were fixed. */
  public Listing atBase() {
    return atBase;
  }

  /** The files as they are now. */
  public Listing list() throws IOException {
    return walk(false);
  }

  /** Whether files of a folder, given with its last slash, count or would. */
  public boolean covers(String prefix) {
    return prefix.isEmpty()
        || isOpen(root.resolve(prefix))
        || forced().stream().anyMatch(path -> path.startsWith(prefix));
  }

  /** Lines for an ignore file that keep a faster walker out of most that does not count. */
  public synchronized List<String> skipped() {
    if (skipped == null) {
      Stream<String> absent =
          IgnoreRules.BY_PRODUCTS.stream()
              .filter(name -> atBase.files().stream().noneMatch(path -> path.contains(name)));
      Stream<String> ignored =
          atBase.ignored().stream()
              .filter(Pattern.compile("[\\w./@+-]+").asMatchPredicate())
              .limit(MOST_SKIPPED)
              .map(path -> "/" + path);
      skipped = Stream.of(Stream.of(".git"), absent, ignored).flatMap(lines -> lines).toList();
    }
    return skipped;
  }

  /**
   * Of the paths that such a walker found, and those that it was kept from, the {@code wanted} ones
   * that count, in order.
   */
  public Stream<String> counting(List<String> found, Predicate<String> wanted) {
    Set<String> hidden = forced();
    return Stream.concat(found.stream(), hidden.stream())
        .filter(wanted)
        .sorted()
        .distinct()
        .filter(
            path ->
                atBase.files().contains(path)
                    || hidden.contains(path)
                    || isNewAndCounts(root.resolve(path)))
        .filter(path -> !hidden.contains(path) || leadsNowhereElse(root.resolve(path)));
  }

  private static boolean leadsNowhereElse(Path file) {
    try {
      return isPlainFile(file);
    } catch (IOException _) {
      return false;
    }
  }

  private boolean isNewAndCounts(Path file) {
    return !Drafts.isOne(file)
        && !rules.ignores(file, false)
        && isOpen(requireNonNull(file.getParent()));
  }

  private boolean isOpen(Path folder) {
    return folder.equals(root)
        || (!folder.endsWith(".git")
            && !policy.isOffLimits(folder)
            && !rules.ignores(folder, true)
            && isOpen(requireNonNull(folder.getParent())));
  }

  /** Whether a build makes this ignored path again by itself. */
  public boolean isRebuilt(String path) {
    return rules.isRebuilt(root.resolve(path));
  }

  private Listing walk(boolean learning) throws IOException {
    Walk walk = new Walk(learning);
    walk.enter(root, "");

    for (String path : tracked) {
      if (!walk.files.contains(path) && isPlainFile(root.resolve(path))) {
        walk.files.add(path);
      }
    }
    walk.ignored.removeIf(walk.files::contains);
    return new Listing(
        Collections.unmodifiableNavigableSet(walk.files),
        List.copyOf(walk.ignored),
        List.copyOf(walk.repositories),
        Map.copyOf(walk.privateModes));
  }

  static boolean isPlainFile(Path file) throws IOException {
    Path folder = requireNonNull(file.getParent());
    return (Files.isRegularFile(file) || Files.isSymbolicLink(file))
        && folder.toRealPath().equals(folder);
  }

  /** By hand, since the JDK's walk would need a second look at each file to get its mode. */
  private final class Walk {
    private final Map<String, String> privateModes = new HashMap<>();
    private final boolean learning;
    private final NavigableSet<String> files = new TreeSet<>();
    private final List<String> ignored = new ArrayList<>();
    private final List<Path> repositories = new ArrayList<>();
    private long bytes;

    Walk(boolean learning) {
      this.learning = learning;
    }

    /** {@code prefix} is the folder's name in the workspace, with a slash after it. */
    void enter(Path folder, String prefix) throws IOException {
      Map<String, Path> children = new HashMap<>();
      try (DirectoryStream<Path> listed = Files.newDirectoryStream(folder)) {
        listed.forEach(child -> children.put(String.valueOf(child.getFileName()), child));
      }
      if (learning) {
        rules.learn(folder, children::containsKey);
      }
      List<IgnoreRules.Scope> scopes = rules.scopesIn(folder);
      for (Map.Entry<String, Path> child : children.entrySet()) {
        try {
          visit(child.getValue(), prefix + child.getKey(), scopes);
        } catch (NoSuchFileException | AccessDeniedException _) {
          // What has gone since it was listed, or is closed to this user, is closed to the tests
          // too.
        }
      }
    }

    private void visit(Path path, String name, List<IgnoreRules.Scope> scopes) throws IOException {
      PosixFileAttributes attributes =
          Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS);
      boolean isFolder = attributes.isDirectory();
      if (attributes.isOther()
          || (name.endsWith(".git") && isRepository(path))
          || (isFolder ? policy.isAssays(path) : Drafts.isOne(path))) {
        return;
      } else if ((isFolder || !tracked.contains(name))
          && (rules.ignores(scopes, path, isFolder) || policy.isCredential(name))) {
        ignored.add(name);
      } else if (isFolder) {
        enter(path, name + "/");
      } else {
        files.add(name);
        bytes += attributes.size();
        Set<PosixFilePermission> mode = attributes.permissions();
        if (!mode.contains(PosixFilePermission.OTHERS_READ)) {
          privateModes.put(name, PosixFilePermissions.toString(mode));
        }
      }
      if (files.size() > MOST_FILES || bytes > MOST_BYTES) {
        throw new IOException(
            root
                + " holds over 500,000 files or 8 GiB that are not ignored; choose a smaller"
                + " --workspace, or list the data in .gitignore");
      }
    }

    private boolean isRepository(Path path) {
      return path.endsWith(".git") && repositories.add(path);
    }
  }
}
