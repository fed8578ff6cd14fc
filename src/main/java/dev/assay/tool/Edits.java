package dev.assay.tool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.ledger.Event.FileDigest;
import dev.assay.projection.SeenFiles;
import dev.assay.verify.Sha256;
import dev.assay.workspace.Drafts;
import dev.assay.workspace.PathPolicy;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.eclipse.jgit.diff.DiffAlgorithm;
import org.eclipse.jgit.diff.DiffFormatter;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;

/**
 * The changes of one call. They are worked out in memory first, and land together or not at all.
 */
final class Edits {
  static final long LARGEST_FILE = 16 << 20;

  private final PathPolicy policy;
  private final SeenFiles seen;
  private final Map<Path, Optional<Content>> before = new HashMap<>();
  private final Map<Path, Optional<Content>> after = new LinkedHashMap<>();
  private final Map<Path, Path> movedFrom = new HashMap<>();

  Edits(PathPolicy policy, SeenFiles seen) {
    this.policy = policy;
    this.seen = seen;
  }

  /** The file with the edits so far, or nothing if there is no such file. */
  Optional<Content> find(String path) throws ToolException, IOException {
    Path file = policy.resolve(path);
    if (!before.containsKey(file)) {
      Optional<Content> found = onDisk(file);
      Optional<String> read = seen.digestOf(policy.name(file));
      if (found.isPresent()
          && read.isPresent()
          && !read.get().equals(Sha256.of(found.get().toBytes()))) {
        throw changedSinceRead(file);
      }
      before.put(file, found);
    }
    return after.getOrDefault(file, requireNonNull(before.get(file)));
  }

  Content get(String path) throws ToolException, IOException {
    return find(path)
        .orElseThrow(() -> new ToolException(path + " does not exist. Use write_file to make it."));
  }

  boolean wasSeen(String path) throws IOException {
    return seen.digestOf(policy.name(policy.resolve(path))).isPresent();
  }

  void put(String path, Content content) throws ToolException, IOException {
    Scrubbed.refuseNewMarkers(find(path).orElse(Content.EMPTY).bytes(), content.bytes());
    after.put(policy.resolve(path), Optional.of(content));
  }

  void delete(String path) throws ToolException, IOException {
    get(path);
    if (Files.isSymbolicLink(policy.root().resolve(path))) {
      throw new ToolException(path + " is a link. Remove or move it with bash.");
    }
    after.put(policy.resolve(path), Optional.empty());
  }

  void move(String from, String to) throws ToolException, IOException {
    if (find(to).isPresent()) {
      throw new ToolException(to + " exists already.");
    }
    after.put(policy.resolve(to), Optional.of(get(from)));
    movedFrom.put(policy.resolve(to), policy.resolve(from));
    delete(from);
  }

  Tool.Prepared prepared() {
    return new Tool.Prepared(
        this::diff,
        after.entrySet().stream()
            .map(edit ->
                new Tool.Write(
                    policy.name(edit.getKey()),
                    requireNonNull(before.get(edit.getKey())).orElse(Content.EMPTY).toBytes(),
                    edit.getValue().orElse(Content.EMPTY).toBytes()))
            .toList(),
        this::land);
  }

  private Optional<Content> onDisk(Path file) throws ToolException, IOException {
    if (!Files.exists(file)) {
      return Optional.empty();
    } else if (!Files.isRegularFile(file) || Files.size(file) > LARGEST_FILE) {
      throw new ToolException(policy.name(file) + " is not an ordinary file of at most 16 MiB.");
    }
    return Optional.of(Content.of(Files.readAllBytes(file)));
  }

  private ToolException changedSinceRead(Path file) {
    return new ToolException(policy.name(file) + " has changed since you read it. Read it again.");
  }

  private String diff() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (DiffFormatter formatter = new DiffFormatter(out)) {
      for (Map.Entry<Path, Optional<Content>> edit : after.entrySet()) {
        RawText old =
            new RawText(requireNonNull(before.get(edit.getKey())).orElse(Content.EMPTY).toBytes());
        RawText edited = new RawText(edit.getValue().orElse(Content.EMPTY).toBytes());
        out.write(
            ("--- a/"
                    + policy.name(edit.getKey())
                    + "\n+++ "
                    + (edit.getValue().isEmpty() ? "/dev/null" : "b/" + policy.name(edit.getKey()))
                    + "\n")
                .getBytes(UTF_8));
        formatter.format(
            DiffAlgorithm.getAlgorithm(DiffAlgorithm.SupportedAlgorithm.HISTOGRAM)
                .diff(RawTextComparator.DEFAULT, old, edited),
            old,
            edited);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(UTF_8);
  }

  private Result land() throws ToolException, IOException {
    for (Path file : after.keySet()) {
      // The person may have edited it while they were being asked.
      if (!onDisk(file).equals(before.get(file))) {
        throw changedSinceRead(file);
      }
    }
    try (Drafts drafts = new Drafts()) {
      for (Map.Entry<Path, Optional<Content>> edit : after.entrySet()) {
        Path original = movedFrom.getOrDefault(edit.getKey(), edit.getKey());
        if (edit.getValue().isEmpty()) {
          continue;
        } else if (Files.exists(original) && !Files.isWritable(original)) {
          throw new ToolException(policy.name(original) + " is read-only.");
        }
        drafts.add(edit.getKey(), original, edit.getValue().get().toBytes());
      }
      return replaceAll(drafts);
    }
  }

  private Result replaceAll(Drafts drafts) throws IOException {
    List<FileDigest> files = new ArrayList<>();
    StringJoiner report = new StringJoiner("\n");
    for (Map.Entry<Path, Optional<Content>> edit : after.entrySet()) {
      Path file = edit.getKey();
      if (edit.getValue().isEmpty()) {
        Files.deleteIfExists(file);
        report.add("Deleted " + policy.name(file));
        continue;
      }
      byte[] bytes = edit.getValue().orElseThrow().toBytes();
      report.add((Files.exists(file) ? "Changed " : "Made ") + policy.name(file));
      drafts.land(file);
      files.add(new FileDigest(policy.name(file), Sha256.of(bytes)));
    }
    return new Result(true, null, report.toString(), files, diff());
  }
}
