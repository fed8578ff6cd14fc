package dev.assay.workspace;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.util.QuotedString;

/** Reads a unified diff by its hunks' counts, so that no line of content passes for a header. */
final class DiffReader {
  private static final Pattern HUNK =
      Pattern.compile(
          "@@ -(\\d{1,9})(?:,(\\d{1,9}))? \\+(\\d{1,9})(?:,(\\d{1,9}))? @@.*", Pattern.DOTALL);
  private static final String GIT_HEADER = "diff --git ";

  private final List<String> texts;
  private int at;

  DiffReader(String patch) {
    texts = List.of(patch.split("\n", -1));
  }

  List<Diff.File> files() {
    List<Diff.File> files = new ArrayList<>();
    while (at < texts.size()) {
      if (peek(0).startsWith(GIT_HEADER) || atNames()) {
        files.add(file());
      } else {
        at++;
      }
    }
    return files;
  }

  private Diff.File file() {
    String path = "";
    Diff.Fate fate = Diff.Fate.CHANGED;
    if (peek(0).startsWith(GIT_HEADER)) {
      // Unless a later line says otherwise the two names are the same, so this is the second half.
      String names = texts.get(at++).substring(GIT_HEADER.length());
      path = name(names.substring(Math.min(names.length(), names.length() / 2 + 1)));
      for (; peek(0).matches("(?s)(old|new|deleted|rename|copy|(dis)?similarity|index) .*"); at++) {
        fate =
            peek(0).startsWith("new file")
                ? Diff.Fate.ADDED
                : peek(0).startsWith("deleted") ? Diff.Fate.DELETED : fate;
        path =
            peek(0).matches("(?s)\\w+ to .*")
                ? QuotedString.GIT_PATH.dequote(peek(0).split(" ", 3)[2])
                : path;
      }
    }
    if (atNames()) {
      String before = name(texts.get(at++).substring("--- ".length()));
      String after = name(texts.get(at++).substring("+++ ".length()));
      fate = before.isEmpty() ? Diff.Fate.ADDED : after.isEmpty() ? Diff.Fate.DELETED : fate;
      path = after.isEmpty() ? before : after;
    }
    List<Diff.Line> lines = new ArrayList<>();
    for (Matcher hunk = HUNK.matcher(peek(0)); hunk.matches(); hunk.reset(peek(0))) {
      hunk(hunk, lines);
    }
    return new Diff.File(path, fate, List.copyOf(lines));
  }

  private void hunk(Matcher header, List<Diff.Line> lines) {
    int before = Integer.parseInt(header.group(1));
    int after = Integer.parseInt(header.group(3));
    int beforeEnd = before + Integer.parseInt(requireNonNullElse(header.group(2), "1"));
    int afterEnd = after + Integer.parseInt(requireNonNullElse(header.group(4), "1"));
    lines.add(new Diff.Line(Diff.Kind.HUNK, before, after, texts.get(at++)));
    for (;
        at < texts.size() && (before < beforeEnd || after < afterEnd || peek(0).startsWith("\\"));
        at++) {
      // An editor may have trimmed the space from a blank line.
      String text = peek(0).isEmpty() ? " " : peek(0);
      switch (text.charAt(0)) {
        case '+' -> lines.add(new Diff.Line(Diff.Kind.ADDED, before, after++, text.substring(1)));
        case '-' -> lines.add(new Diff.Line(Diff.Kind.REMOVED, before++, after, text.substring(1)));
        case ' ' -> lines.add(new Diff.Line(Diff.Kind.KEPT, before++, after++, text.substring(1)));
        case '\\' -> {}
        // Scrubbing a private key leaves a hunk shorter than it says.
        default -> {
          return;
        }
      }
    }
  }

  private boolean atNames() {
    return peek(0).startsWith("--- ") && peek(1).startsWith("+++ ");
  }

  private String peek(int ahead) {
    return at + ahead < texts.size() ? texts.get(at + ahead) : "";
  }

  private static String name(String written) {
    String name = QuotedString.GIT_PATH.dequote(written.replaceFirst("\t.*", ""));
    return name.equals("/dev/null") ? "" : name.replaceFirst("^[ab]/", "");
  }
}
