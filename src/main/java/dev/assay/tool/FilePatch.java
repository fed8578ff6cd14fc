package dev.assay.tool;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One file's part of a patch. Hunks are placed by their text, since models miscount lines.
 *
 * @param from empty for a new file
 * @param to empty for a deleted file
 */
record FilePatch(String from, String to, List<FilePatch.Hunk> hunks) {
  static final int NO_LINE = -1;
  static final int LAST_LINE = Integer.MAX_VALUE;

  /**
   * A run of lines, each starting with a space, a plus, a minus, or a backslash for "no newline".
   *
   * @param line where its header says it starts, counted from 0
   * @param anchor the text of a line that comes before it; may be empty
   */
  record Hunk(int line, String anchor, List<String> lines) {
    List<String> old() {
      return lines.stream()
          .filter(text -> text.startsWith(" ") || text.startsWith("-"))
          .map(text -> text.substring(1))
          .toList();
    }
  }

  Content applyTo(Content content) throws ToolException {
    List<String> lines = content.lines();
    List<String> bare = lines.stream().map(String::stripTrailing).toList();
    StringBuilder out = new StringBuilder(content.bom());
    boolean endsOpen = !lines.isEmpty() && !lines.getLast().endsWith("\n");
    int next = 0;
    for (Hunk hunk : hunks) {
      content.requireRoomFor(String.join("", hunk.lines()));
      for (int start = place(hunk, bare, next, content); next < start; next++) {
        out.append(lines.get(next));
      }
      char previous = ' ';
      for (String line : hunk.lines()) {
        switch (line.charAt(0)) {
          case ' ' -> out.append(lines.get(next++));
          case '-' -> next++;
          case '+' -> {
            String ending =
                lines.isEmpty()
                        || !lines.get(Math.clamp(next - 1, 0, lines.size() - 1)).endsWith("\n")
                    ? content.endingAt(0)
                    : new Content(lines.get(Math.max(0, next - 1))).endingAt(0);
            boolean afterOpenLine =
                out.length() > content.bom().length() && out.charAt(out.length() - 1) != '\n';
            out.append(afterOpenLine ? ending : "")
                .append(Content.raw(line.substring(1)))
                .append(ending);
          }
          default -> endsOpen = previous != '-';
        }
        previous = line.charAt(0);
      }
    }
    lines.subList(next, lines.size()).forEach(out::append);
    return new Content(endsOpen ? out.toString().replaceFirst("\r?\n\\z", "") : out.toString());
  }

  private int place(Hunk hunk, List<String> lines, int earliest, Content content)
      throws ToolException {
    int from = earliest;
    if (!hunk.anchor().isEmpty()) {
      String anchor = Content.raw(hunk.anchor());
      from =
          IntStream.range(earliest, lines.size())
              .filter(index -> lines.get(index).contains(anchor))
              .findFirst()
              .orElseThrow(() ->
                  new ToolException(this.from + " has no line with \"" + hunk.anchor() + "\"."));
    }
    List<String> old = hunk.old().stream().map(line -> Content.raw(line).stripTrailing()).toList();
    if (old.isEmpty()) {
      return hunk.line() != NO_LINE
          ? Math.clamp(hunk.line() + 1L, from, lines.size())
          : hunk.anchor().isEmpty() ? lines.size() : from + 1;
    }
    List<Integer> places =
        IntStream.rangeClosed(from, lines.size() - old.size())
            .filter(start -> lines.subList(start, start + old.size()).equals(old))
            .boxed()
            .toList();
    if (places.isEmpty()) {
      throw new ToolException(
          "A hunk does not match "
              + this.from
              + ", so nothing was changed."
              + content.nearest(String.join("\n", hunk.old())));
    } else if (hunk.line() == LAST_LINE) {
      return places.getLast();
    } else if (places.contains(hunk.line())) {
      return hunk.line();
    } else if (places.size() > 1 && hunk.anchor().isEmpty()) {
      throw new ToolException(
          "A hunk matches "
              + this.from
              + " in "
              + places.size()
              + " places, so nothing was changed. Give it more context.");
    }
    return places.getFirst();
  }
}
