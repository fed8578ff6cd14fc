package dev.assay.exec;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** What a sandbox makes of each path. A path's own rule wins over that of a folder above it. */
final class Walls {
  /** What can be done at a path and below it. */
  sealed interface Access {}

  /** The real thing, or nothing of it. */
  enum Plain implements Access {
    WRITABLE,
    READ_ONLY,
    /** A folder that looks empty. What is written there is gone with the sandbox. */
    HIDDEN,
    /** As {@link #HIDDEN}, with what is in it now showing through, read-only. */
    LAYERED
  }

  /** Another file is seen in its place. */
  record StandIn(Path file) implements Access {}

  // Folders sort before what is in them.
  private final SortedMap<Path, Access> rules = new TreeMap<>();
  private final Map<Path, Optional<Object>> guarded = new HashMap<>();
  private final List<Path> forbidden = new ArrayList<>();

  /** Sets the rule for where a path really leads, if it leads anywhere. */
  void put(Path path, Access access) throws IOException {
    if (path.toFile().exists()) {
      rules.put(path.toRealPath(), access);
    }
  }

  /** As {@link #put}, for a rule that {@link #haveLapsed} is to watch. */
  void guard(Path path, Access access) throws IOException {
    put(path, access);
    guarded.put(path, identity(path));
  }

  /** Marks a path that does not exist and must not come to. No rule can be set on such a one. */
  void forbid(Path path) {
    if (!Files.exists(path, NOFOLLOW_LINKS)) {
      forbidden.add(path);
    }
  }

  void removeForbidden() throws IOException {
    for (Path path : forbidden) {
      Files.deleteIfExists(path);
    }
  }

  /**
   * A rule is fixed to a file and not to its name, so it lapses when an editor saves another there.
   */
  boolean haveLapsed() {
    return guarded.entrySet().stream()
        .anyMatch(each -> !identity(each.getKey()).equals(each.getValue()));
  }

  private static Optional<Object> identity(Path path) {
    try {
      return path.toFile().exists()
          ? Optional.ofNullable(Files.readAttributes(path, BasicFileAttributes.class).fileKey())
          : Optional.empty();
    } catch (IOException _) {
      return Optional.empty();
    }
  }

  SortedMap<Path, Access> rules() {
    return Collections.unmodifiableSortedMap(rules);
  }
}
