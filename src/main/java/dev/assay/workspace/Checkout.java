package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.assay.config.Lease;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A scratch copy of the project, with the workspace's ignored files so that it builds. It is kept
 * between trees, which keeps builds incremental. Owned by the gate thread.
 */
public final class Checkout {
  /** Builds read these and do not write them, so a hard link serves in place of a copy. */
  static final Pattern DEPENDENCIES =
      Pattern.compile("(?:^|/)(?:node_modules|site-packages|vendor)/(?!\\.(?:cache|vite))");

  /** The folder, within the store's, that builds may keep things in. */
  public static final String CACHES = "cache";

  private static final Pattern PYTHON_POINTERS =
      Pattern.compile(
          "site-packages/(?:[^/]+\\.(?:pth|egg-link)|__editable__[^/]+\\.py)$|env[^/]*/bin/[^/]+$");
  private static final long LARGEST_POINTER = 1 << 20;
  private static final long LARGEST_COPY = 256L << 20;

  private final PathPolicy policy;
  private final Path workspace;
  private final Inventory inventory;
  private final Path root;
  private final boolean linksDependencies;
  private final Git git;
  private final Path cache;
  // Apart from the cache, where a gate could put a link in its place.
  private final Lease cacheLease;

  /**
   * Without {@code linksDependencies} they are copied, since a model would write through a link
   * into the person's own.
   */
  Checkout(
      PathPolicy policy,
      Inventory inventory,
      Store store,
      Git repository,
      Path root,
      Path index,
      boolean linksDependencies)
      throws IOException {
    this.policy = policy;
    this.workspace = policy.root();
    this.inventory = inventory;
    this.root = Files.createDirectories(root);
    this.linksDependencies = linksDependencies;
    // Builds go by file times, so a cache is taken before any file is written, and by one checkout
    // only.
    int slot = -1;
    Optional<Lease> free = Optional.empty();
    while (free.isEmpty()) {
      slot++;
      free = Lease.on(store.folder().resolve("locks/" + slot));
    }
    this.cacheLease = free.orElseThrow();
    this.cache = store.folder().resolve(CACHES).resolve(String.valueOf(slot));
    this.git = store.over(root, index);
    if (Files.exists(workspace.resolve(".git"))) {
      // Builds ask git for versions and commits. If this fails, they say so themselves.
      repository.ask(
          "clone", "--quiet", "--shared", "--no-checkout", "--template=", ".", root.toString());
      repository.ask("-C", root.toString(), "read-tree", "HEAD");
    }
    borrow(inventory.atBase().ignored());
  }

  public Path root() {
    return root;
  }

  /**
   * A folder for builds that outlasts the run, and that nothing else uses until {@link #release}.
   */
  public Path cache() {
    return cache;
  }

  void release() throws IOException {
    cacheLease.close();
  }

  /** Makes the files those of {@code tree}. */
  public void become(String tree) throws IOException {
    git.text("read-tree", "--reset", "-u", tree);
  }

  /** Brings in the ignored files that were last listed, such as new dependencies. */
  public void catchUp() throws IOException {
    borrow(inventory.latest().ignored());
  }

  private void borrow(List<String> ignored) throws IOException {
    for (String path : ignored) {
      if (!inventory.isRebuilt(path)) {
        Files.walkFileTree(workspace.resolve(path), new Borrowing());
      }
    }
  }

  private final class Borrowing extends SimpleFileVisitor<Path> {
    private final Set<Path> own = new HashSet<>();

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
      Path relative = workspace.relativize(file);
      Path copy = root.resolve(relative);
      if (attributes.isOther() || Files.exists(copy, NOFOLLOW_LINKS)) {
        return FileVisitResult.CONTINUE;
      }
      if (!isOwn(requireNonNull(copy.getParent()))) {
        return FileVisitResult.CONTINUE;
      }
      Files.createDirectories(copy.getParent());
      if (attributes.isSymbolicLink()) {
        // A link into the workspace would show this checkout the new code.
        Path target = Files.readSymbolicLink(file);
        Path reached = file.resolveSibling(target).normalize();
        Files.createSymbolicLink(
            copy,
            reached.startsWith(workspace) ? root.resolve(workspace.relativize(reached)) : reached);
      } else if (attributes.size() > LARGEST_COPY
          || (policy.isCredential(relative.toString())
              && !DEPENDENCIES.matcher(relative.toString()).find())) {
        // A credential is not copied out from behind the sandbox's walls.

        Files.createSymbolicLink(copy, file);
      } else if (!linksDependencies
          && attributes.size() < LARGEST_POINTER
          && PYTHON_POINTERS.matcher(relative.toString()).find()) {
        Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
        repoint(copy);
      } else if (!(linksDependencies
          && DEPENDENCIES.matcher(relative.toString()).find()
          && linked(copy, file))) {
        Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES);
      }
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException e) {
      return FileVisitResult.CONTINUE;
    }

    /**
     * A virtual environment names the folder that it was made in, and would run the person's
     * source.
     */
    private void repoint(Path copy) throws IOException {
      String text = Files.readString(copy, ISO_8859_1);
      String old = new String(workspace.toString().getBytes(UTF_8), ISO_8859_1);
      if (text.contains(old) && text.indexOf(0) < 0) {
        Files.writeString(
            copy,
            text.replaceAll(
                Pattern.quote(old) + "(?![\\w.-])",
                Matcher.quoteReplacement(new String(root.toString().getBytes(UTF_8), ISO_8859_1))),
            ISO_8859_1);
      }
    }

    /** A gate may have left a link here, through which Assay would write outside the sandbox. */
    private boolean isOwn(Path folder) {
      return folder.equals(root)
          || own.contains(folder)
          || (isOwn(requireNonNull(folder.getParent()))
              && !Files.isSymbolicLink(folder)
              && own.add(folder));
    }

    private static boolean linked(Path link, Path file) {
      try {
        Files.createLink(link, file);
        return true;
      } catch (IOException _) {
        return false;
      }
    }
  }
}
