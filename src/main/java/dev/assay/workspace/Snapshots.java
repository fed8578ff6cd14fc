package dev.assay.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.assay.config.AtomicFile;
import dev.assay.config.Folders;
import dev.assay.config.UsageException;
import dev.assay.exec.Programs;
import dev.assay.exec.Trash;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.StoredJson;
import dev.assay.verify.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Captures the workspace as trees in its private store. Owned by the gate thread. */
public final class Snapshots {
  /** The folder, within the temporary one, that holds all checkouts. */
  public static final String CHECKOUTS = "checkouts";

  private static final int LARGEST_PATCH = 64 << 20;

  private static final Format FORMAT = new Format(1);

  /** What, beside its tree, makes up a base. */
  private record Saved(int v, long opened, Inventory.Saved inventory) {}

  private final FileTime opened;
  private final PathPolicy policy;
  private final Git repository;
  private final Inventory inventory;
  private final Queue<Checkout> checkouts = new ConcurrentLinkedQueue<>();
  private final Store store;
  private final PrivateFiles privateFiles;
  private final Path temporary;
  private final Path index;
  private final Git git;
  private @Nullable String base;
  private Indexed indexed = Indexed.UNKNOWN;

  /** Fixes the ignore rules as they are now. {@code temporary} is the run's own folder. */
  public Snapshots(PathPolicy policy, Programs programs, Folders folders, Path temporary)
      throws IOException {
    this(policy, programs, folders, temporary, Optional.empty());
  }

  /** As the other, or with the rules that an earlier process wrote to the {@code saved} file. */
  public Snapshots(
      PathPolicy policy, Programs programs, Folders folders, Path temporary, Optional<Path> saved)
      throws IOException {
    Saved earlier = saved.isPresent() ? StoredJson.read(saved.get(), FORMAT, Saved.class) : null;
    this.opened =
        earlier == null
            ? FileTime.from(Instant.now())
            : FileTime.from(earlier.opened(), TimeUnit.MICROSECONDS);
    this.policy = policy;
    this.temporary = temporary;
    this.repository = Git.ofWorkspace(programs, policy.root());
    this.inventory =
        earlier == null
            ? Inventory.of(policy, programs, folders)
            : new Inventory(policy, earlier.inventory());
    this.store = new Store(programs, Store.folderFor(folders, policy.origin()), temporary);
    this.privateFiles = new PrivateFiles(store.folder());
    this.index = temporary.resolve("index");
    this.git = store.over(policy.root(), index);
    // The last run's index lets git skip hashing the files that have not changed since.
    if (policy.root().equals(policy.origin()) && Files.exists(store.folder().resolve("index"))) {
      Files.copy(store.folder().resolve("index"), index, StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  public void save(Path file) throws IOException {
    save(file, opened, inventory.save());
  }

  private static void save(Path file, FileTime opened, Inventory.Saved rules) throws IOException {
    Files.write(
        file, Jsons.bytes(new Saved(FORMAT.number(), opened.to(TimeUnit.MICROSECONDS), rules)));
  }

  /**
   * For a worker in the same files: saves the base's rules for it, and returns the workspace. Any
   * thread may call it.
   */
  public Path share(Path saved) throws IOException {
    save(saved, FileTime.from(Instant.now()), inventory.save());
    return policy.root();
  }

  /**
   * For a worker apart: makes a work tree in {@code folder}, saves the base's rules for it, and
   * returns its root. Any thread may call it.
   */
  public Path layOut(Path folder, String tree, Path saved) throws IOException {
    Inventory.Saved rules = inventory.save();
    // Rules from above the workspace speak of paths that start there.
    Path top =
        rules.rules().files().stream()
            .map(file -> Path.of(file.folder()))
            .filter(policy.root()::startsWith)
            .min(Comparator.naturalOrder())
            .orElse(policy.root());
    Path outside = requireNonNullElse(top.getParent(), top);
    Trash.delete(folder);
    Path real = Files.createDirectories(folder.resolve("files")).toRealPath();
    UnaryOperator<Path> moved = path -> real.resolve(outside.relativize(path));
    Path root = moved.apply(policy.root());
    Checkout checkout =
        new Checkout(policy, inventory, store, repository, root, folder.resolve("index"), false);
    try {
      checkout.become(tree);
    } finally {
      checkout.release();
    }
    save(
        saved,
        FileTime.from(Instant.now()),
        new Inventory.Saved(rules.rules().movedBy(moved), rules.tracked()));
    return root;
  }

  public Inventory inventory() {
    return inventory;
  }

  /** Of the ignored files at the last capture, those written between the base's and then. */
  public IgnoredEdits ignoredEdits(Instant until) throws IOException {
    return IgnoredEdits.find(policy.root(), inventory, opened, FileTime.from(until));
  }

  PrivateFiles privateFiles() {
    return privateFiles;
  }

  public Store store() {
    return store;
  }

  /** The files as they were when this was made. Call it first; later it gives the same tree. */
  public String captureBase() throws IOException {
    base = base == null ? firstCapture() : base;
    return base;
  }

  private String firstCapture() throws IOException {
    Path kept = store.folder().resolve("index");
    Path stamps = store.folder().resolve("index.json");
    Indexed last = Indexed.read(stamps);
    // Another run may have replaced the one file and not yet the other.
    if (Files.exists(index) && git.ask("write-tree").filter(last.tree()::equals).isPresent()) {
      indexed = last;
    }
    String tree = capture(inventory.atBase(), List.of());
    if (Files.exists(index) && !indexed.equals(last)) {
      AtomicFile.write(stamps, Jsons.bytes(indexed));
      Path draft =
          Files.copy(
              index,
              store.folder().resolve("index-" + UUID.randomUUID()),
              StandardCopyOption.COPY_ATTRIBUTES);
      Files.move(draft, kept, StandardCopyOption.ATOMIC_MOVE);
    }
    return tree;
  }

  public String capture() throws IOException {
    return captureWith(Set.of());
  }

  /** The workspace as it is, with those of the paths that exist, ignored or not. */
  String captureWith(Set<String> paths) throws IOException {
    List<String> more = new ArrayList<>();
    for (String path : paths) {
      if (Inventory.isPlainFile(policy.root().resolve(path))) {
        more.add(path);
      }
    }
    return capture(inventory.list(), more);
  }

  private synchronized String capture(Listing listing, List<String> more) throws IOException {
    privateFiles.note(listing);
    List<String> changed =
        Stream.concat(listing.since(indexed.stamps()).stream(), more.stream()).toList();
    Map<String, Long> stamps = listing.stamps();
    if (changed.isEmpty() && stamps.equals(indexed.stamps())) {
      return indexed.tree();
    }
    indexed = Indexed.UNKNOWN;
    List<String> gone =
        git.items("ls-files", "-z").stream().filter(path -> !listing.holds(path)).toList();
    git.feed(gone, "update-index", "--force-remove", "-z", "--stdin");
    git.feed(changed, "update-index", "--add", "--remove", "--replace", "-z", "--stdin");
    String tree = git.text("write-tree");
    if (!more.isEmpty() || listing.hasStrays()) {
      // No folder's stamp would tell that those had gone.
      stamps = new HashMap<>(stamps);
      stamps.put("/", 0L);
    }
    indexed = new Indexed(tree, stamps);
    return tree;
  }

  /** Finds the tree that a revision of the person's repository has at the workspace. */
  public static String resolve(Programs programs, Path root, String revision) throws IOException {
    return Git.ofWorkspace(programs, root)
        .ask("rev-parse", "--verify", "--quiet", "--end-of-options", revision + ":./")
        .orElseThrow(
            () -> new UsageException(revision + " is no revision of a git repository at " + root));
  }

  /** Copies a tree that {@link #resolve} found into the store, and returns it. */
  public String adopt(String tree) throws IOException {
    return store.adopt(repository, tree);
  }

  public String patch(String from, String to) throws IOException {
    return patch(from, to, _ -> false);
  }

  /** As above, with less context where that keeps a secret out of it. */
  public String patch(String from, String to, Predicate<String> hasASecret) throws IOException {
    String patch = from.equals(to) ? "" : store.patch(from, to, policy::isCredential, hasASecret);
    if (patch.length() > LARGEST_PATCH) {
      throw new IOException(
          "The change is larger than 64 MiB; list generated files in .gitignore before the run");
    }
    return patch;
  }

  /** A new folder outside the workspace, in which any tree of the store can be tried. */
  public synchronized Checkout checkout() throws IOException {
    // By number, so that it has the same path as in the last run.
    Path parent = temporary.resolve(CHECKOUTS).resolve(String.valueOf(checkouts.size()));
    Trash.delete(parent);
    Checkout checkout =
        new Checkout(
            policy,
            inventory,
            store,
            repository,
            parent.resolve(requireNonNullElse(policy.root().getFileName(), Path.of("root"))),
            parent.resolve("index"),
            true);
    checkouts.add(checkout);
    return checkout;
  }

  /** Gives up the build caches of the checkouts, which must not be used again. */
  public void releaseCheckouts() throws IOException {
    for (Checkout checkout; (checkout = checkouts.poll()) != null; ) {
      checkout.release();
    }
  }
}
