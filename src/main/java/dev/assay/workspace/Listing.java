package dev.assay.workspace;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of a workspace at one moment, by paths relative to it. Safe for any thread. */
public final class Listing {
  /**
   * The files of one folder that count.
   *
   * @param stamp differs from an earlier one if any of them may have changed
   * @param ignored its children that are ignored. A folder is listed once, without its contents.
   * @param forced those of its files that count only because they are tracked, in the first listing
   * @param privateModes of the files that others may not read
   */
  record Folder(
      String prefix,
      long stamp,
      List<String> files,
      List<String> ignored,
      List<String> forced,
      Optional<Path> repository,
      Map<String, String> privateModes) {}

  private final List<Folder> folders;
  private final List<String> strays;
  private @Nullable NavigableSet<String> files;

  /** {@code strays} are tracked files that lie where the walk does not go. */
  Listing(List<Folder> folders, List<String> strays) {
    this.folders = folders;
    this.strays = strays;
  }

  /** Sorted only when it is asked for, which a snapshot need not do. */
  public synchronized NavigableSet<String> files() {
    if (files == null) {
      files = Collections.unmodifiableNavigableSet(unsorted().collect(toCollection(TreeSet::new)));
    }
    return files;
  }

  Stream<String> unsorted() {
    return Stream.concat(
        folders.stream().flatMap(folder -> folder.files.stream()), strays.stream());
  }

  public List<String> ignored() {
    return folders.stream().flatMap(folder -> folder.ignored.stream()).toList();
  }

  /** The {@code .git} entries. */
  List<Path> repositories() {
    return folders.stream().flatMap(folder -> folder.repository.stream()).toList();
  }

  Map<String, String> privateModes() {
    Map<String, String> all = new HashMap<>();
    folders.forEach(folder -> all.putAll(folder.privateModes));
    return all;
  }

  Stream<String> forced() {
    return Stream.concat(
        folders.stream().flatMap(folder -> folder.forced.stream()), strays.stream());
  }

  boolean hasStrays() {
    return !strays.isEmpty();
  }

  Map<String, Long> stamps() {
    return folders.stream().collect(toMap(Folder::prefix, Folder::stamp));
  }

  /** The files that may have changed since a listing with those stamps. */
  List<String> since(Map<String, Long> stamps) {
    return Stream.concat(
            folders.stream()
                .filter(folder -> !Long.valueOf(folder.stamp).equals(stamps.get(folder.prefix)))
                .flatMap(folder -> folder.files.stream()),
            strays.stream())
        .toList();
  }
}
