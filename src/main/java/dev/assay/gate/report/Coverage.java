package dev.assay.gate.report;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Which lines a run could have run, and which it did. A line that any process ran counts as run.
 * Filled by one thread, and only read after that.
 */
public final class Coverage {
  /** Starts the name of a file whose folders above its package are not known. */
  static final String PARTIAL = "…/";

  private static final int LAST_LINE = 5_000_000;

  /** The lines of one file. */
  public record Lines(BitSet runnable, BitSet ran) {}

  private final Path root;
  private final String folder;
  private final Map<String, Lines> files = new TreeMap<>();
  private final Set<String> witnesses = new TreeSet<>();

  /** Coverage of the project at {@code root}, from a command that ran in its {@code folder}. */
  public Coverage(Path root, String folder) {
    this.root = root;
    this.folder = folder;
  }

  void addWitness(String test) {
    witnesses.add(test);
  }

  /** Tests that are known to have run some of the lines. Most formats name none. */
  public Set<String> witnesses() {
    return Collections.unmodifiableSet(witnesses);
  }

  Path workingFolder() {
    return root.resolve(folder);
  }

  Path root() {
    return root;
  }

  void add(String file, int line, boolean ran) {
    if (line > 0 && line < LAST_LINE && !file.contains("\0")) {
      String name =
          file.startsWith(root + "/")
              ? file.substring(root.toString().length() + 1)
              : file.startsWith(PARTIAL) ? file : Path.of(folder, file).normalize().toString();
      Lines lines = files.computeIfAbsent(name, _ -> new Lines(new BitSet(), new BitSet()));
      lines.runnable().set(line);
      lines.ran().set(line, ran || lines.ran().get(line));
    }
  }

  /** The lines of a file. Some formats name a file only from its package down. */
  public Optional<Lines> of(String path) {
    for (String name = path; ; name = name.substring(name.indexOf('/') + 1)) {
      Lines lines = files.get(name.equals(path) && files.containsKey(path) ? path : PARTIAL + name);
      if (lines != null || !name.contains("/")) {
        return Optional.ofNullable(lines);
      }
    }
  }
}
