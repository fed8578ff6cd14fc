package dev.assay.workspace;

import static java.util.stream.Collectors.toMap;

import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.function.Predicate;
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

  static final Listing EMPTY = new Listing(List.of());

  private final List<Folder> folders;
  private final Map<String, Folder> byPrefix;
  private final List<String> strays;
  private @Nullable List<String> files;

  Listing(List<Folder> folders) {
    this(folders, folders.stream().collect(toMap(Folder::prefix, folder -> folder)), List.of());
  }

  private Listing(List<Folder> folders, Map<String, Folder> byPrefix, List<String> strays) {
    this.folders = folders;
    this.byPrefix = byPrefix;
    this.strays = strays;
  }

  /** {@code strays} count although they lie where the walk does not go. */
  Listing with(SortedSet<String> strays) {
    return new Listing(folders, byPrefix, List.copyOf(strays));
  }

  /** Sorted only when it is asked for, which a snapshot need not do. */
  public synchronized List<String> files() {
    if (files == null) {
      files = unsorted().sorted().toList();
    }
    return files;
  }

  boolean holds(String path) {
    return Collections.binarySearch(filesIn(path.substring(0, path.lastIndexOf('/') + 1)), path)
            >= 0
        || Collections.binarySearch(strays, path) >= 0;
  }

  /** In order. */
  List<String> filesIn(String prefix) {
    Folder folder = byPrefix.get(prefix);
    return folder == null ? List.of() : folder.files;
  }

  /** Its files that a later listing lacks. */
  Stream<String> lackedBy(Listing later) {
    return filesOf(folder -> !folder.files.equals(later.filesIn(folder.prefix)))
        .filter(path -> !later.holds(path));
  }

  private Stream<String> filesOf(Predicate<Folder> wanted) {
    return Stream.concat(
        folders.stream().filter(wanted).flatMap(folder -> folder.files.stream()), strays.stream());
  }

  Stream<String> unsorted() {
    return filesOf(_ -> true);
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
    return filesOf(folder -> !Long.valueOf(folder.stamp).equals(stamps.get(folder.prefix)))
        .toList();
  }
}
