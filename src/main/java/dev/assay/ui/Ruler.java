package dev.assay.ui;

import dev.assay.verify.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fits text to cells. Everything on the screen passes through here, and is made printable. */
public final class Ruler {
  private static final Pattern GRAPHEME = Pattern.compile("\\X");

  private final Predicate<String> isWide;

  /** {@code isWide} says whether the screen gives one grapheme two cells. */
  public Ruler(Predicate<String> isWide) {
    this.isWide = isWide;
  }

  /** The cells that a printable line takes. */
  int width(String line) {
    return isAscii(line)
        ? line.length()
        : GRAPHEME.matcher(line).results().mapToInt(grapheme -> cells(grapheme.group())).sum();
  }

  /** The text on one line of at most {@code width} cells, with a mark if it was cut. */
  String clip(String text, int width) {
    String line = printable(text).replace('\n', ' ');
    return fit(line, 0, width) == line.length()
        ? line
        : width < 1 ? "" : line.substring(0, fit(line, 0, width - 1)) + "…";
  }

  /** The text in lines of at most {@code width} cells, broken between words where it can be. */
  List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    for (String line : printable(text).split("\n", -1)) {
      int start = 0;
      do {
        int end = Math.min(line.length(), Math.max(start + 1, fit(line, start, width)));
        int space = end == line.length() ? -1 : line.substring(start, end).lastIndexOf(' ');
        end = space > (end - start) / 2 ? start + space + 1 : end;
        lines.add(line.substring(start, end));
        start = end;
      } while (start < line.length());
    }
    return lines;
  }

  private int fit(String line, int start, int width) {
    if (isAscii(line.substring(start, Math.clamp(start + width + 1L, start, line.length())))) {
      return Math.clamp((long) start + width, start, line.length());
    }
    Matcher grapheme = GRAPHEME.matcher(line).region(start, line.length());
    int end = start;
    for (int used = 0; grapheme.find() && (used += cells(grapheme.group())) <= width; ) {
      end = grapheme.end();
    }
    return end;
  }

  private int cells(String grapheme) {
    return isAscii(grapheme) || !isWide.test(grapheme) ? 1 : 2;
  }

  /** Composed, since a letter with a separate accent would be taken for a wide one. */
  private static String printable(String text) {
    return java.text.Normalizer.normalize(Printable.text(text), java.text.Normalizer.Form.NFC);
  }

  private static boolean isAscii(String text) {
    return text.chars().allMatch(c -> c < 0x7f);
  }
}
