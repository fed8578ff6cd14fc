package dev.assay.tool;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jgit.util.QuotedString;

/** Reads a unified diff, or the {@code *** Begin Patch} form, as models really write them. */
final class PatchParser {
  // Each is sought in the whole of its file.
  private static final int MOST_HUNKS = 2000;
  private static final Pattern HEADER =
      Pattern.compile("\\*\\*\\* (Add File|Update File|Delete File|Move to): (.+)");
  private static final Pattern NUMBERED = Pattern.compile("@@ -(\\d{1,9})(,\\d+)? \\+\\d.*");

  private final List<String> lines;
  private final List<FilePatch> files = new ArrayList<>();
  private int at;
  private int hunkCount;

  private PatchParser(String patch) {
    lines = List.of(patch.replaceFirst("^\uFEFF", "").split("\r?\n", -1));
  }

  static List<FilePatch> parse(String patch) throws ToolException {
    PatchParser parser = new PatchParser(patch);
    while (parser.at < parser.lines.size()) {
      parser.section();
    }
    if (parser.files.isEmpty()) {
      throw new ToolException(
          "The patch names no file. Start each with --- and +++ lines, or *** Update File: PATH.");
    }
    return parser.files;
  }

  private void section() throws ToolException {
    String line = lines.get(at);
    Matcher header = HEADER.matcher(line);
    if (header.matches()) {
      at++;
      envelope(header.group(1), header.group(2).strip());
    } else if (atFileNames()) {
      String from = name(line, "a/");
      String to = name(lines.get(at + 1), "b/");
      at += 2;
      // Plain diff names a backup as the old file; only git's own header means a rename.
      boolean renamed =
          at > 2
              && lines.subList(Math.max(0, at - 5), at).stream()
                  .anyMatch(each -> each.startsWith("rename to "));
      add(new FilePatch(from.isEmpty() || to.isEmpty() || renamed ? from : to, to, hunks()));
    } else if (line.startsWith("rename from ")
        && peek(1).startsWith("rename to ")
        && !peek(2).matches("(index|---) .*")) {
      add(
          new FilePatch(
              line.substring("rename from ".length()),
              peek(1).substring("rename to ".length()),
              List.of()));
      at += 2;
    } else if (line.matches("(?s)(GIT binary patch|Binary files |old mode |copy from ).*")
        || (!files.isEmpty() && line.matches("(?s)(@@|[+-][^-]).*"))) {
      throw new ToolException(
          "Line "
              + (at + 1)
              + " of the patch cannot be applied: "
              + line
              + ". Lines of a hunk start with a space, + or -; use bash for modes and binary"
              + " files.");
    } else {
      at++;
    }
  }

  private void envelope(String verb, String path) throws ToolException {
    Matcher move = HEADER.matcher(peek(0));
    boolean moves = move.matches() && move.group(1).equals("Move to");
    at += moves ? 1 : 0;
    add(
        new FilePatch(
            verb.equals("Add File") ? "" : path,
            verb.equals("Delete File") ? "" : moves ? move.group(2).strip() : path,
            hunks()));
  }

  private void add(FilePatch file) throws ToolException {
    if (file.from().equals(file.to()) && (file.from().isEmpty() || file.hunks().isEmpty())) {
      throw new ToolException("The patch has no hunk for \"" + file.from() + "\".");
    }
    hunkCount += file.hunks().size();
    if (hunkCount > MOST_HUNKS) {
      throw new ToolException("The patch has over 2,000 hunks. Send it in parts.");
    }
    files.add(file);
  }

  private List<FilePatch.Hunk> hunks() {
    List<FilePatch.Hunk> hunks = new ArrayList<>();
    while (peek(0).startsWith("@@") || (atHunkLine() && !peek(0).isEmpty())) {
      String header = peek(0).startsWith("@@") ? lines.get(at++) : "@@";
      List<String> body = new ArrayList<>();
      for (; atHunkLine(); at++) {
        body.add(lines.get(at));
      }
      while (!body.isEmpty() && body.getLast().isEmpty()) {
        body.removeLast();
      }
      body.replaceAll(line -> line.isEmpty() ? " " : line);
      Matcher numbered = NUMBERED.matcher(header);
      if (peek(0).equals("*** End of File")) {
        at++;
        hunks.add(new FilePatch.Hunk(FilePatch.LAST_LINE, "", body));
      } else if (numbered.matches()) {
        // "-0,0" puts new lines before the first, and has to stay apart from "no number".
        int line = Integer.parseInt(numbered.group(1)) - 1;
        hunks.add(new FilePatch.Hunk(line < 0 ? FilePatch.NO_LINE - 1 : line, "", body));
      } else if (!body.isEmpty()) {
        hunks.add(
            new FilePatch.Hunk(
                FilePatch.NO_LINE,
                header.replaceAll("^@@|@@$", "").replaceFirst("^[ .]+$", "").strip(),
                body));
      }
    }
    return hunks;
  }

  private boolean atHunkLine() {
    return at < lines.size()
        && (peek(0).isEmpty() || " +-\\".indexOf(peek(0).charAt(0)) >= 0)
        && !atFileNames();
  }

  private boolean atFileNames() {
    return peek(0).startsWith("--- ") && peek(1).startsWith("+++ ") && peek(2).startsWith("@@");
  }

  private String peek(int ahead) {
    return at + ahead < lines.size() ? lines.get(at + ahead) : "";
  }

  private static String name(String line, String prefix) {
    String name =
        QuotedString.GIT_PATH.dequote(
            line.substring("--- ".length()).replaceFirst("\t.*", "").strip());
    return name.equals("/dev/null") ? "" : name.replaceFirst("^" + prefix, "");
  }
}
