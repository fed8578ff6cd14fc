package dev.assay.workspace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.assay.config.Folders;
import dev.assay.exec.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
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

  /** The files that count only because they are tracked. */
  private final Set<String> forced;

  private final Listing atBase;
  private volatile Listing latest;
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
    forced = new TreeSet<>(saved.tracked());
    atBase = walkAgain(Listing.EMPTY);
    latest = atBase;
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
    List<String> tracked = new ArrayList<>();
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
    tracked.sort(null);
    Listing walked = walk(path -> Collections.binarySearch(tracked, path) >= 0, Optional.empty());
    List<String> unseen = tracked.stream().filter(path -> !walked.holds(path)).toList();
    atBase = withStrays(walked, unseen.stream());
    latest = atBase;
    forced = atBase.forced().collect(toCollection(TreeSet::new));
    // One that is missing may come back.
    unseen.stream()
        .filter(path -> policy.isCredential(path) || !isNewAndCounts(root.resolve(path)))
        .forEach(forced::add);
  }

  /** The files as they were when the rules were fixed. */
  public Listing atBase() {
    return atBase;
  }

  /** The files as they are now. */
  public Listing list() throws IOException {
    Listing now = walkAgain(atBase);
    latest = now;
    return now;
  }

  /** The files as they were when they were last listed. */
  Listing latest() {
    return latest;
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
            atBase.holds(path) || forced.contains(path) || isNewAndCounts(root.resolve(path)))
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

  /** What counted once goes on counting, even if its folder is made to look like one to ignore. */
  private Listing walkAgain(Listing base) throws IOException {
    Listing walked = walk(forced::contains, Optional.of(base));
    return withStrays(
        walked,
        Stream.concat(base.lackedBy(walked), forced.stream().filter(path -> !walked.holds(path))));
  }

  private Listing walk(Predicate<String> isTracked, Optional<Listing> base) throws IOException {
    return new Listing(new Walk(policy, rules, isTracked, base).all());
  }

  private Listing withStrays(Listing walked, Stream<String> unseen) throws IOException {
    SortedSet<String> strays = new TreeSet<>();
    for (String path : unseen.toList()) {
      if (isPlainFile(root.resolve(path))) {
        strays.add(path);
      }
    }
    return walked.with(strays);
  }

  static boolean isPlainFile(Path file) throws IOException {
    Path folder = requireNonNull(file.getParent());
    return (Files.isRegularFile(file) || Files.isSymbolicLink(file))
        && folder.toRealPath().equals(folder);
  }
}
