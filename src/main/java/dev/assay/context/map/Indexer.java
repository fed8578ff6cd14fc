package dev.assay.context.map;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.assay.context.map.OutlineFile.Seen;
import dev.assay.exec.Cancellation;
import dev.assay.syntax.Definitions;
import dev.assay.syntax.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** Brings the outlines up to date. It parses only content that it has not met under any name. */
final class Indexer {
  private static final long LARGEST_BYTES = 512 << 10;
  private static final int LONGEST_USUAL_LINE = 200;
  private static final int MOST_THREADS = 4;

  private final Path root;
  private final Map<String, Seen> known;
  private final Cancellation stopping;
  private final Map<String, Seen> seen = new ConcurrentHashMap<>();
  private final Queue<String> changed = new ConcurrentLinkedQueue<>();

  Indexer(Path root, Map<String, Seen> known, Cancellation stopping) {
    this.root = root;
    this.known = known;
    this.stopping = stopping;
  }

  /** The outlines of these files, in their order; once it is stopped, those that it got to. */
  Map<String, Seen> outline(List<String> paths) {
    for (String path : paths) {
      Seen old = known.get(path);
      OptionalLong stamp = stamp(path);
      if (old != null && stamp.equals(OptionalLong.of(old.stamp()))) {
        seen.put(path, old);
      } else if (stamp.isPresent()) {
        changed.add(path);
      }
    }

    if (!changed.isEmpty()) {
      Map<Long, Outline> byDigest = new ConcurrentHashMap<>();
      known.values().forEach(old -> byDigest.put(old.outline().digest(), old.outline()));
      int threads =
          Math.min(
              Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()),
              1 + changed.size() / 100);
      try (ExecutorService workers =
          Executors.newThreadPerTaskExecutor(
              Thread.ofPlatform().name("outline").daemon().factory())) {
        IntStream.range(0, threads).forEach(_ -> workers.execute(() -> work(byDigest)));
      }
    }
    Map<String, Seen> ordered = new LinkedHashMap<>();
    paths.stream()
        .map(seen::get)
        .filter(Objects::nonNull)
        .forEach(file -> ordered.put(file.path(), file));
    return ordered;
  }

  /** Nothing for a file that is gone. */
  private OptionalLong stamp(String path) {
    try {
      BasicFileAttributes file =
          Files.readAttributes(root.resolve(path), BasicFileAttributes.class, NOFOLLOW_LINKS);
      return OptionalLong.of(31 * file.lastModifiedTime().to(TimeUnit.NANOSECONDS) + file.size());
    } catch (IOException _) {
      return OptionalLong.empty();
    }
  }

  private void work(Map<Long, Outline> byDigest) {
    try (Definitions definitions = new Definitions()) {
      for (String path; !stopping.isCancelled() && (path = changed.poll()) != null; ) {
        OptionalLong stamp = stamp(path);
        try {
          if (stamp.isPresent()) {
            seen.put(path, new Seen(path, stamp.getAsLong(), read(path, byDigest, definitions)));
          }
        } catch (IOException _) {
          // What cannot be read is not on the map.
        }
      }
    }
  }

  private Outline read(String path, Map<Long, Outline> byDigest, Definitions definitions)
      throws IOException {
    Path file = root.resolve(path);
    // A link, or a file too large to have been written by hand, is known by its name alone.
    byte[] bytes =
        Files.isRegularFile(file, NOFOLLOW_LINKS) && Files.size(file) <= LARGEST_BYTES
            ? Files.readAllBytes(file)
            : new byte[0];
    Language language = Language.of(path).orElseThrow();
    CRC32C checksum = new CRC32C();
    checksum.update(language.name().getBytes(UTF_8));
    checksum.update(bytes);
    long digest = checksum.getValue() << Integer.SIZE | bytes.length;
    Outline old = byDigest.get(digest);
    if (old != null) {
      return old;
    }
    String text = new String(bytes, UTF_8);
    boolean isMinified = text.length() > LONGEST_USUAL_LINE * (text.lines().count() + 10);
    return isMinified
        ? Outline.of(digest, "", List.of())
        : Outline.of(digest, text, definitions.in(language, bytes));
  }
}
