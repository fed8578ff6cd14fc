package dev.assay.ui;

import dev.assay.verify.Printable;
import java.util.Arrays;
import java.util.List;

/**
 * Keeps the line that is being typed up to date with the least output, and the real cursor at its
 * caret.
 */
final class LineEcho {
  private record Cell(int row, int column) {}

  private final Ruler ruler;
  private String shown = "";
  private Cell cursor = new Cell(0, 0);

  LineEcho(Ruler ruler) {
    this.ruler = ruler;
  }

  boolean isOpen() {
    return !shown.isEmpty();
  }

  /** What to write for the line to read {@code before + after}, with the caret between them. */
  String update(String before, String after, int width) {
    String head = Printable.text(before);
    String text = head + Printable.text(after);
    StringBuilder out = new StringBuilder();
    if (!text.equals(shown)) {
      int same = Arrays.mismatch(text.toCharArray(), shown.toCharArray());
      same -= same > 0 && Character.isHighSurrogate(text.charAt(same - 1)) ? 1 : 0;
      out.append(move(cell(text.substring(0, same), width)));
      out.append(
              same < shown.length()
                  ? (cell(shown, width).row() > cursor.row() ? "\u001b[J" : "\u001b[K")
                  : "")
          .append(text, same, text.length());
      cursor = cell(text, width);
      // A terminal leaves the cursor on the last column until one more character comes.
      out.append(same < text.length() && cursor.column() == 0 && !text.endsWith("\n") ? " \b" : "");
      shown = text;
    }
    return out.append(move(cell(head, width))).toString();
  }

  /** What to write for the next output to start below it. The line itself stays. */
  String close(int width) {
    String out = isOpen() ? move(cell(shown, width)) + "\n" : "";
    shown = "";
    cursor = new Cell(0, 0);
    return out;
  }

  private Cell cell(String text, int width) {
    List<String> lines = ruler.split(text, width);
    int column = ruler.width(lines.getLast());
    return column >= width ? new Cell(lines.size(), 0) : new Cell(lines.size() - 1, column);
  }

  private String move(Cell to) {
    int down = to.row() - cursor.row();
    int right = to.column() - cursor.column();
    cursor = to;
    return (down == 0 ? "" : "\u001b[" + Math.abs(down) + (down < 0 ? "A" : "B"))
        + (right > 0 ? "\u001b[" + right + "C" : "\b".repeat(-right));
  }
}
