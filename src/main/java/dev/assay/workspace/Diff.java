package dev.assay.workspace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.util.QuotedString;

/** A patch as git prints it, read into files and numbered lines. */
public record Diff(List<Diff.File> files) {
  private static final Pattern HUNK =
      Pattern.compile("@@ -(\\d{1,9})(?:,\\d+)? \\+(\\d{1,9})(?:,\\d+)? @@.*", Pattern.DOTALL);
  private static final String FILE_START = "diff --git ";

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
    public List<Line> added() {
      return lines.stream().filter(line -> line.kind() == Kind.ADDED).toList();
    }

    public List<Line> removed() {
      return lines.stream().filter(line -> line.kind() == Kind.REMOVED).toList();
    }
  }

  public static Diff parse(String patch) {
    return new Diff(
        Arrays.stream(patch.split("(?md)^(?=" + FILE_START + ")", -1))
            .filter(part -> part.startsWith(FILE_START))
            .map(Diff::file)
            .toList());
  }

  private static File file(String part) {
    List<String> texts = List.of(part.split("\n", -1));
    Fate fate = Fate.CHANGED;
    List<Line> lines = new ArrayList<>();
    int before = 0;
    int after = 0;
    for (String text : texts) {
      Matcher hunk = HUNK.matcher(text);
      if (hunk.matches()) {
        before = Integer.parseInt(hunk.group(1));
        after = Integer.parseInt(hunk.group(2));
        lines.add(new Line(Kind.HUNK, before, after, text));
      } else if (lines.isEmpty()) {
        fate =
            text.startsWith("new file")
                ? Fate.ADDED
                : text.startsWith("deleted file") ? Fate.DELETED : fate;
      } else if (text.startsWith("+")) {
        lines.add(new Line(Kind.ADDED, before, after++, text.substring(1)));
      } else if (text.startsWith("-")) {
        lines.add(new Line(Kind.REMOVED, before++, after, text.substring(1)));
      } else if (text.startsWith(" ")) {
        lines.add(new Line(Kind.KEPT, before++, after++, text.substring(1)));
      }
    }
    return new File(
        path(texts.getFirst().substring(FILE_START.length())), fate, List.copyOf(lines));
  }

  /** With renames off, the two names are the same, so the second is the second half. */
  private static String path(String names) {
    String second = names.substring(Math.min(names.length(), names.length() / 2 + 1));
    return QuotedString.GIT_PATH.dequote(second).replaceFirst("^b/", "");
  }
}
