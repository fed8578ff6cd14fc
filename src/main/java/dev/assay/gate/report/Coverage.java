package dev.assay.gate.report;

import dev.assay.config.SizeLimit;
import java.io.IOException;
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
  private static final int MOST_LINES = 50_000_000;
  private static final int MOST_FILES = 100_000;
  private static final SizeLimit SOURCE = new SizeLimit(64);

  /** The lines of one file. */
  public record Lines(BitSet runnable, BitSet ran) {}

  private final Path root;
  private final String folder;
  private final Map<String, Lines> files = new TreeMap<>();
  private final Set<String> witnesses = new TreeSet<>();
  private long spanned;

  /** Coverage of the project at {@code root}, from a command that ran in its {@code folder}. */
  public Coverage(Path root, String folder) {
    this.root = root;
    this.folder = folder;
  }

  void addWitness(String test) throws ReportException {
    witnesses.add(test);
    TestFormat.requireRoomFor(witnesses.size());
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

  /** A file of the project that a report leans on. */
  static byte[] source(Path file) throws IOException {
    return SOURCE
        .read(file)
        .orElseThrow(() -> new ReportException(SOURCE.refusal(file.toString())));
  }

  void add(String file, int line, boolean ran) throws ReportException {
    add(file, line, line, ran);
  }

  void add(String file, int first, int last, boolean ran) throws ReportException {
    int from = Math.max(first, 1);
    if (from <= last && last < LAST_LINE && !file.contains("\0")) {
      String name =
          file.startsWith(root + "/")
              ? file.substring(root.toString().length() + 1)
              : file.startsWith(PARTIAL) ? file : Path.of(folder, file).normalize().toString();
      Lines lines = files.computeIfAbsent(name, _ -> new Lines(new BitSet(), new BitSet()));
      // One high number takes as much room as all the lines before it.
      spanned += Math.max(0, last + 1 - lines.runnable().length());
      if (spanned > MOST_LINES || files.size() > MOST_FILES) {
        throw new ReportException("it covers over 100,000 files or 50,000,000 lines");
      }
      lines.runnable().set(from, last + 1);
      if (ran) {
        lines.ran().set(from, last + 1);
      }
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
