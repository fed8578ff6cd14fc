package dev.assay.gate.report;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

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
  private final Map<String, Lines> files = new TreeMap<>();

  /** Coverage of the project that is checked out at {@code root}. */
  public Coverage(Path root) {
    this.root = root;
  }

  Path root() {
    return root;
  }

  void add(String file, int line, boolean ran) {
    if (line > 0 && line < LAST_LINE) {
      String name =
          file.startsWith(root + "/")
              ? file.substring(root.toString().length() + 1)
              : file.replaceFirst("^\\./", "");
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
