package dev.assay.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/**
 * One walk of a workspace, on all cores. It is by hand, since the JDK's would need a second look at
 * each file for its mode and change time.
 */
final class Walk {
  private static final int MOST_FILES = 500_000;
  private static final long MOST_BYTES = 8L << 30;
  private static final int KIND = 0170000;
  private static final int FOLDER = 0040000;
  private static final int FILE = 0100000;
  private static final int LINK = 0120000;
  private static final int OTHERS_READ = 0004;

  /** A file's times may be this coarse, so one so new could change again and keep them. */
  private static final Duration SETTLING = Duration.ofSeconds(2);

  private final PathPolicy policy;
  private final IgnoreRules rules;
  private final Predicate<String> isTracked;
  private final Optional<Listing> base;
  private final FileTime settled = FileTime.from(Instant.now().minus(SETTLING));
  private final AtomicInteger count = new AtomicInteger();
  private final AtomicLong bytes = new AtomicLong();

  /**
   * A walk with no {@code base} learns the ignore rules. Later ones need not put to them what
   * counted then.
   */
  Walk(PathPolicy policy, IgnoreRules rules, Predicate<String> isTracked, Optional<Listing> base) {
    this.policy = policy;
    this.rules = rules;
    this.isTracked = isTracked;
    this.base = base;
  }

  List<Listing.Folder> all() throws IOException {
    try {
      return new Visit(policy.root(), "").enter();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private final class Visit {
    private final Path folder;
    private final String prefix;
    private final List<String> known;
    private final List<String> files = new ArrayList<>();
    private final List<String> ignored = new ArrayList<>();
    private final List<String> forced = new ArrayList<>();
    private final List<Visit> below = new ArrayList<>();
    private final Map<String, String> privateModes = new HashMap<>();
    private Optional<Path> repository = Optional.empty();
    private long stamp;

    /** {@code prefix} is the folder's name in the workspace, with a slash after it. */
    Visit(Path folder, String prefix) {
      this.folder = folder;
      this.prefix = prefix;
      this.known = base.map(listing -> listing.filesIn(prefix)).orElse(List.of());
    }

    List<Listing.Folder> enter() throws IOException {
      Map<String, Path> children = new TreeMap<>();
      try (DirectoryStream<Path> listed = Files.newDirectoryStream(folder)) {
        listed.forEach(child -> children.put(String.valueOf(child.getFileName()), child));
      }
      if (base.isEmpty()) {
        rules.learn(folder, children::containsKey);
      }
      List<IgnoreRules.Scope> scopes = rules.scopesIn(folder);
      for (Map.Entry<String, Path> child : children.entrySet()) {
        try {
          see(child.getKey(), child.getValue(), scopes);
        } catch (NoSuchFileException | AccessDeniedException _) {
          // What has gone since it was listed, or is closed to this user, is closed to the tests
          // too.
        }
      }
      if (count.addAndGet(files.size()) > MOST_FILES || bytes.get() > MOST_BYTES) {
        throw new IOException(
            policy.root()
                + " holds over 500,000 files or 8 GiB that are not ignored; choose a smaller"
                + " --workspace, or list the data in .gitignore");
      }
      List<Listing.Folder> all =
          new ArrayList<>(
              List.of(
                  new Listing.Folder(
                      prefix, stamp, files, ignored, forced, repository, privateModes)));
      below.parallelStream().map(Visit::enterIfOpen).toList().forEach(all::addAll);
      return all;
    }

    private List<Listing.Folder> enterIfOpen() {
      try {
        return enter();
      } catch (NoSuchFileException | AccessDeniedException _) {
        return List.of();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    private void see(String own, Path path, List<IgnoreRules.Scope> scopes) throws IOException {
      Map<String, Object> stat =
          Files.readAttributes(path, "unix:mode,size,ctime,ino", NOFOLLOW_LINKS);
      int mode = (Integer) requireNonNull(stat.get("mode"));
      boolean isFolder = (mode & KIND) == FOLDER;
      String name = prefix + own;
      if (!isFolder && (mode & KIND) != FILE && (mode & KIND) != LINK) {
        return;
      } else if (own.equals(".git")) {
        repository = Optional.of(path);
        return;
      } else if (isFolder ? policy.isAssays(path) : Drafts.isOne(own)) {
        return;
      }
      int counted = isFolder ? -1 : Collections.binarySearch(known, name);
      boolean isIgnored =
          counted < 0 && (rules.ignores(scopes, path, isFolder) || policy.isCredential(name));
      if (isIgnored && (isFolder || !isTracked.test(name))) {
        ignored.add(name);
      } else if (isFolder) {
        below.add(new Visit(path, name + "/"));
      } else {
        // The base's own string spares the collector a copy of every name.
        files.add(counted < 0 ? name : known.get(counted));
        if (isIgnored) {
          forced.add(name);
        }
        if ((mode & OTHERS_READ) == 0) {
          privateModes.put(
              name,
              PosixFilePermissions.toString(
                  Files.readAttributes(path, PosixFileAttributes.class, NOFOLLOW_LINKS)
                      .permissions()));
        }
        note(
            own,
            (Long) requireNonNull(stat.get("size")),
            (FileTime) requireNonNull(stat.get("ctime")),
            (Long) requireNonNull(stat.get("ino")));
      }
    }

    /** No program can set a change time back, as it can a modification time. */
    private void note(String own, long size, FileTime changed, long inode) {
      bytes.addAndGet(size);
      long time =
          changed.compareTo(settled) < 0
              ? changed.to(TimeUnit.NANOSECONDS)
              : ThreadLocalRandom.current().nextLong();
      stamp = mixed(mixed(mixed(mixed(stamp, own.hashCode()), size), time), inode);
    }

    private static long mixed(long stamp, long more) {
      return Long.rotateLeft((stamp ^ more) * 0x9E3779B97F4A7C15L, 31) + 1;
    }
  }
}
