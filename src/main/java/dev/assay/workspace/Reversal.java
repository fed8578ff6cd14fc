package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.projection.Timeline.Span;
import dev.assay.verify.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Takes changes back out of the workspace as it is now, and leaves every other edit in it. */
public final class Reversal {
  private static final String LINK = "120000";
  private static final String EXECUTABLE = "100755";

  private final Snapshots snapshots;
  private final Store store;
  private final Path root;
  private final Set<String> concerned = new TreeSet<>();
  private final Set<String> conflicts = new TreeSet<>();
  private final String now;
  private String wanted;

  /** Works out what taking back {@code spans}, in that order, comes to. It changes nothing yet. */
  public Reversal(Snapshots snapshots, Path root, List<Span> spans) throws IOException {
    this.snapshots = snapshots;
    this.store = snapshots.store();
    this.root = root;
    for (Span span : spans) {
      concerned.addAll(store.differences(span.from(), span.to(), ""));
    }
    now = snapshots.captureWith(concerned);
    wanted = now;
    for (Span span : spans) {
      takeBack(span);
    }
  }

  private void takeBack(Span span) throws IOException {
    Set<String> editedSince = Set.copyOf(store.differences(span.to(), wanted, ""));
    Set<String> notBackYet = Set.copyOf(store.differences(span.from(), wanted, ""));
    NavigableSet<String> theirs = new TreeSet<>(editedSince);
    theirs.retainAll(store.tree(wanted).paths());
    Set<String> whole = new TreeSet<>();
    Map<String, byte[]> merged = new TreeMap<>();
    for (String path : store.differences(span.from(), span.to(), "")) {
      if (!notBackYet.contains(path) || span.except().contains(path)) {
        continue;
      }
      if (editedSince.contains(path)) {
        merge(path, span)
            .ifPresentOrElse(text -> merged.put(path, text), () -> conflicts.add(path));
      } else if (Merge.isInTheWay(theirs, path)) {
        conflicts.add(path);
      } else {
        whole.add(path);
      }
    }
    wanted = store.rewrite(store.restore(wanted, span.from(), whole), merged);
  }

  private Optional<byte[]> merge(String path, Span span) throws IOException {
    List<byte[]> versions = new ArrayList<>();
    for (String tree : List.of(span.to(), wanted, span.from())) {
      byte[] content = store.tree(tree).read(List.of(path)).get(path);
      if (content == null || Files.isSymbolicLink(root.resolve(path))) {

        return Optional.empty();
      }
      versions.add(content);
    }
    return Merge.text(versions.get(0), versions.get(1), versions.get(2))
        .filter(text -> !text.hasConflicts())
        .map(Merge.Text::bytes);
  }

  /** From the workspace as it was found, to what it becomes. */
  public Span span() {
    return new Span(now, wanted, List.of());
  }

  public List<String> files() throws IOException {
    return store.differences(now, wanted, "");
  }

  public String patch() throws IOException {
    return snapshots.patch(now, wanted);
  }

  /** The files that are left as they are, since later edits overlap the change. */
  public List<String> conflicts() {
    return List.copyOf(conflicts);
  }

  /** Changes the files. Throws, with none changed, if one was edited since this was worked out. */
  public void land() throws IOException {
    List<String> files = files();
    List<String> moved = store.differences(now, snapshots.captureWith(concerned), "");
    if (!Collections.disjoint(files, moved)) {
      throw new IOException(
          "Files changed while you were asked, so nothing was put back: " + Words.some(moved));
    }
    Map<String, byte[]> contents = store.tree(wanted).read(store.differences(now, wanted, "d"));
    Map<String, String> modes = store.tree(wanted).modes();
    for (String gone : store.differences(now, wanted, "D")) {
      Files.deleteIfExists(root.resolve(gone));
      Path folder = requireNonNull(root.resolve(gone).getParent());
      while (!folder.equals(root) && folder.toFile().delete()) {
        folder = requireNonNull(folder.getParent());
      }
    }
    for (Map.Entry<String, byte[]> file : contents.entrySet()) {
      write(root.resolve(file.getKey()), file.getValue(), requireNonNull(modes.get(file.getKey())));
    }
  }

  private void write(Path file, byte[] content, String mode) throws IOException {
    Path folder = requireNonNull(file.getParent());
    for (Path above = folder; !above.equals(root); above = requireNonNull(above.getParent())) {
      if (Files.isSymbolicLink(above)) {
        throw new IOException(
            root.relativize(file) + " cannot be put back, as " + above + " is a link now");
      }
    }
    if (mode.equals(LINK)) {
      Files.createDirectories(folder);
      Files.deleteIfExists(file);
      Files.createSymbolicLink(file, Path.of(new String(content, UTF_8)));
      return;
    }
    try (Drafts drafts = new Drafts()) {
      Path draft = drafts.add(file, file, new byte[0]);
      Optional<Set<PosixFilePermission>> closed =
          snapshots.privateFiles().of(root.relativize(file).toString());
      // Closed before it holds anything.
      if (closed.isPresent()) {
        Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-------"));
      }
      Files.write(draft, content);
      if (closed.isPresent()) {
        Files.setPosixFilePermissions(draft, closed.get());
      }
      if (Files.isExecutable(draft) != mode.equals(EXECUTABLE)) {
        var _ =
            draft
                .toFile()
                .setExecutable(
                    mode.equals(EXECUTABLE), closed.isPresent() && mode.equals(EXECUTABLE));
      }
      drafts.land(file);
    }
  }
}
