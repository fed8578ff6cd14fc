package dev.assay.workspace;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** A unified diff, read into files and numbered lines. */
public record Diff(List<Diff.File> files) {

  /** The line that stands for the content of a file that may not be shown. */
  public static final String WITHHELD = "content withheld: a credential path";

  /** What became of a file. */
  public enum Fate {
    ADDED,
    CHANGED,
    DELETED
  }

  /** What a line of the patch is. */
  public enum Kind {
    HUNK,
    KEPT,
    ADDED,
    REMOVED
  }

  /** A line, with the number that it has or would have in the old and the new file. */
  public record Line(Kind kind, int before, int after, String text) {}

  /** One file's part. It has no lines if it is binary or withheld, or only its mode changed. */
  public record File(String path, Fate fate, List<Line> lines) {
    /** For a model to read and cite, with the number that each line has after the change. */
    public String numbered() {
      return lines.stream()
          .map(line ->
              switch (line.kind()) {
                case HUNK -> "…";
                case KEPT -> line.after() + "  " + line.text();
                case ADDED -> line.after() + " +" + line.text();
                case REMOVED -> " -" + line.text();
              })
          .collect(joining("\n", "File: " + path + "\n", ""));
    }

    public List<Line> added() {
      return lines.stream().filter(line -> line.kind() == Kind.ADDED).toList();
    }

    public List<Line> removed() {
      return lines.stream().filter(line -> line.kind() == Kind.REMOVED).toList();
    }
  }

  /**
   * Reads what git or diff printed. Text around the files, such as a commit's message, is skipped.
   */
  public static Diff parse(String patch) {
    return new Diff(new DiffReader(patch).files());
  }
}
