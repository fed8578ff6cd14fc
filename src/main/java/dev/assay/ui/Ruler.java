package dev.assay.ui;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.assay.verify.Printable;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fits text to cells. Everything on the screen passes through here, and is made printable. */
public final class Ruler {
  private static final Pattern GRAPHEME = Pattern.compile("\\X");
  private static final char END_OF_EUROPEAN_ALPHABETS = 0x590;
  private static final String OWN_MARKS = "·…›";

  private final Predicate<String> isWide;
  private final Map<String, Boolean> known = new HashMap<>();

  /** {@code isWide} says whether the screen gives one grapheme two cells. */
  public Ruler(Predicate<String> isWide) {
    this.isWide = isWide;
  }

  /** The cells that a printable line takes. */
  int width(String line) {
    return isNarrow(line)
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
    return lines(text, width, true);
  }

  /** As {@link #wrap(String, int)}, but every line is filled, so that typing never moves a word. */
  List<String> split(String text, int width) {
    return lines(text, width, false);
  }

  /** As {@link #wrap(String, int)}, for one line of styled text. */
  List<List<Span>> wrap(List<Span> line, int width) {
    Deque<Span> left =
        line.stream()
            .map(span ->
                new Span(printable(span.text()).replace('\n', ' '), span.ink(), span.weight()))
            .collect(toCollection(ArrayDeque::new));
    List<List<Span>> lines = new ArrayList<>();
    for (String piece : wrap(left.stream().map(Span::text).collect(joining()), width)) {
      List<Span> spans = new ArrayList<>();
      for (int wanted = piece.length(); wanted > 0 && !left.isEmpty(); ) {
        Span span = left.pop();
        int taken = Math.min(wanted, span.text().length());
        spans.add(new Span(span.text().substring(0, taken), span.ink(), span.weight()));
        if (taken < span.text().length()) {
          left.push(new Span(span.text().substring(taken), span.ink(), span.weight()));
        }
        wanted -= taken;
      }
      lines.add(spans);
    }
    return lines;
  }

  private List<String> lines(String text, int width, boolean betweenWords) {
    List<String> lines = new ArrayList<>();
    for (String line : printable(text).split("\n", -1)) {
      int start = 0;
      do {
        int end = Math.min(line.length(), Math.max(start + 1, fit(line, start, width)));
        int space =
            end == line.length() || !betweenWords
                ? -1
                : line.substring(start, end).lastIndexOf(' ');
        end = space > (end - start) / 2 ? start + space + 1 : end;
        lines.add(line.substring(start, end));
        start = end;
      } while (start < line.length());
    }
    return lines;
  }

  private int fit(String line, int start, int width) {
    if (isNarrow(line.substring(start, Math.clamp(start + width + 1L, start, line.length())))) {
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
    return isNarrow(grapheme) || !known.computeIfAbsent(grapheme, isWide::test) ? 1 : 2;
  }

  /** Composed, since a letter with a separate accent would be taken for a wide one. */
  private static String printable(String text) {
    return isNarrow(text) ? text : Normalizer.normalize(Printable.text(text), Normalizer.Form.NFC);
  }

  /** Whether it is all printable as it is, at one cell a character, as most text is. */
  private static boolean isNarrow(String text) {
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (!((c >= ' ' && c < 0x7f)
          || (c >= '─' && c <= '┼')
          || (c < END_OF_EUROPEAN_ALPHABETS && Character.isLetter(c))
          || OWN_MARKS.indexOf(c) >= 0)) {
        return false;
      }
    }
    return true;
  }
}
