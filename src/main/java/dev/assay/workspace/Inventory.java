package dev.assay.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.assay.config.Folders;
import dev.assay.exec.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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

  private static final int MOST_SKIPPED = 500;

  /**
   * What decides which files count, to be stored. {@code tracked} are those that only the
   * repository lets through.
   */
  record Saved(IgnoreRules.Saved rules, List<String> tracked) {}

  private final PathPolicy policy;
  private final Path root;
  private final IgnoreRules rules = new IgnoreRules();
  private final Set<String> tracked = new HashSet<>();

  /** The files that count only because they are tracked. */
  private final Set<String> forced;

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
    forced = new TreeSet<>(tracked);
  }

  Saved save() {
    return new Saved(rules.save(), List.copyOf(forced));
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
    forced = atBase.forced().collect(toCollection(TreeSet::new));
    // One that is missing may come back.
    if (atBase.unsorted().filter(tracked::contains).count() < tracked.size()) {
      tracked.stream()
          .filter(path ->
              !atBase.files().contains(path)
                  && (policy.isCredential(path) || !isNewAndCounts(root.resolve(path))))
          .forEach(forced::add);
    }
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
        || forced.stream().anyMatch(path -> path.startsWith(prefix));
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

    return Stream.concat(found.stream(), forced.stream())
        .filter(wanted)
        .sorted()
        .distinct()
        .filter(path ->
            atBase.files().contains(path)
                || forced.contains(path)
                || isNewAndCounts(root.resolve(path)))
        .filter(path -> !forced.contains(path) || leadsNowhereElse(root.resolve(path)));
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
    List<Listing.Folder> folders = new Walk(policy, rules, tracked, learning).all();
    List<String> strays = new ArrayList<>();
    if (folders.stream()
            .flatMap(folder -> folder.files().stream())
            .filter(tracked::contains)
            .count()
        < tracked.size()) {
      Set<String> found = new Listing(folders, List.of()).unsorted().collect(toSet());
      for (String path : tracked) {
        if (!found.contains(path) && isPlainFile(root.resolve(path))) {
          strays.add(path);
        }
      }
    }
    return new Listing(folders, strays);
  }

  static boolean isPlainFile(Path file) throws IOException {
    Path folder = requireNonNull(file.getParent());
    return (Files.isRegularFile(file) || Files.isSymbolicLink(file))
        && folder.toRealPath().equals(folder);
  }
}
