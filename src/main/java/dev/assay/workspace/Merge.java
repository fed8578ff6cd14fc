package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jgit.diff.RawText;
import org.eclipse.jgit.diff.RawTextComparator;
import org.eclipse.jgit.merge.MergeAlgorithm;
import org.eclipse.jgit.merge.MergeFormatter;
import org.eclipse.jgit.merge.MergeResult;

/**
 * Two changes of one base, brought together file by file. A rename counts as a removal and an
 * addition.
 *
 * @param conflicts the files in which they clash: a text file then has markers, and any other is as
 *     in ours
 */
public record Merge(String tree, List<String> conflicts) {
  private static final List<String> SIDES = List.of("base", "landed", "yours");

  /** A merged text, with markers where it has conflicts. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Text(byte[] bytes, boolean hasConflicts) {}

  public static Merge of(Store store, String base, String ours, String theirs) throws IOException {
    Set<String> oursChanged = Set.copyOf(store.differences(base, ours, ""));
    Set<String> differing = Set.copyOf(store.differences(ours, theirs, ""));
    Map<String, String> baseModes = store.tree(base).modes();
    Map<String, String> ourModes = store.tree(ours).modes();
    Map<String, String> theirModes = store.tree(theirs).modes();
    NavigableSet<String> ourNew = new TreeSet<>(oursChanged);
    ourNew.retainAll(ourModes.keySet());
    Set<String> whole = new TreeSet<>();
    Map<String, byte[]> merged = new TreeMap<>();
    List<String> conflicts = new ArrayList<>();
    for (String path :
        store.differences(base, theirs, "").stream().filter(differing::contains).toList()) {
      if (!oursChanged.contains(path)
          && !(theirModes.containsKey(path) && isInTheWay(ourNew, path))) {
        whole.add(path);
        continue;
      }
      boolean areFiles =
          Stream.of(ourModes, theirModes)
              .allMatch(modes -> modes.getOrDefault(path, "").startsWith("100"));
      Optional<Text> text =
          areFiles
              ? text(read(store, base, path), read(store, ours, path), read(store, theirs, path))
              : Optional.empty();
      text.ifPresent(found -> merged.put(path, found.bytes()));
      // A rewritten file keeps its mode, so one whose mode they changed is first taken from them.
      if (text.isPresent() && Objects.equals(baseModes.get(path), ourModes.get(path))) {
        whole.add(path);
      }
      if (text.map(Text::hasConflicts).orElse(true)) {
        conflicts.add(path);
      }
    }
    return new Merge(store.rewrite(store.restore(ours, theirs, whole), merged), conflicts);
  }

  private static byte[] read(Store store, String tree, String path) throws IOException {
    return store.tree(tree).read(List.of(path)).getOrDefault(path, new byte[0]);
  }

  /** Nothing if any of them is binary. */
  static Optional<Text> text(byte[] base, byte[] ours, byte[] theirs) throws IOException {
    if (Stream.of(base, ours, theirs).anyMatch(RawText::isBinary)) {
      return Optional.empty();
    }
    MergeResult<RawText> result =
        new MergeAlgorithm()
            .merge(
                RawTextComparator.DEFAULT,
                new RawText(base),
                new RawText(ours),
                new RawText(theirs));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    new MergeFormatter().formatMerge(text, result, SIDES, ISO_8859_1);
    return Optional.of(new Text(text.toByteArray(), result.containsConflicts()));
  }

  /**
   * Whether one of the files lies where the path needs a folder, or below where it needs a file.
   */
  static boolean isInTheWay(NavigableSet<String> files, String path) {
    return !files.subSet(path + "/", path + "0").isEmpty()
        || IntStream.range(0, path.length())
            .anyMatch(at -> path.charAt(at) == '/' && files.contains(path.substring(0, at)));
  }

  /** The conflicts whose markers a later tree still has. */
  public List<String> unresolvedIn(Tree later) throws IOException {
    Pattern marker = Pattern.compile("(?m)^(<{7} " + SIDES.get(1) + "|>{7} " + SIDES.get(2) + ")$");
    return later.read(conflicts).entrySet().stream()
        .filter(file -> marker.matcher(new String(file.getValue(), ISO_8859_1)).find())
        .map(Map.Entry::getKey)
        .toList();
  }
}
