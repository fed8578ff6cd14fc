package dev.assay.ui.screen;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.googlecode.lanterna.SGR;
import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.TextCharacter;
import com.googlecode.lanterna.TextColor;
import com.googlecode.lanterna.terminal.Terminal;
import dev.assay.config.Theme;
import dev.assay.projection.Tone;
import dev.assay.ui.Frame;
import dev.assay.ui.Look;
import dev.assay.ui.Span;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts frames on a Lanterna terminal in the theme's colours. Lanterna's own screen would compare
 * and copy every cell for each key, where this looks only at the rows that changed.
 */
final class Painter {
  private record Glyph(String grapheme, String ink, Span.Weight weight) {}

  private static final Pattern GRAPHEME = Pattern.compile("\\X");
  private static final String DRAWN = "─│┬├┼·…→›•█░";
  private static final String DRAWN_IN_ASCII = "-|+++-~>>*#.";

  private static final Cell CLEARED =
      new Cell(
          " ", new Pen(TextColor.ANSI.DEFAULT, TextColor.ANSI.DEFAULT, Span.Weight.NORMAL), false);

  private final Terminal terminal;
  private final Look look;
  // Lanterna runs a break iterator for every character that it makes.
  private final Cache<Glyph, Cell> glyphs =
      Caffeine.newBuilder().maximumSize(8192).executor(Runnable::run).build();
  private final Cache<Span, Cell[]> known =
      Caffeine.newBuilder().maximumSize(512).executor(Runnable::run).build();
  private final Cell blank;

  /** What Lanterna would work out anew each time that it is asked about a character. */
  private record Cell(String grapheme, Pen pen, boolean isWide) {}

  private record Pen(TextColor ink, TextColor paper, Span.Weight weight) {}

  /** A row as the terminal shows it. The right half of a wide character is null. */
  private record Line(List<Frame.Placed> spans, List<@Nullable Cell> cells) {}

  private final List<Line> shown = new ArrayList<>();
  private TerminalSize size = TerminalSize.ZERO;
  private Optional<Frame.Place> caret = Optional.empty();
  private @Nullable Pen pen;

  Painter(Terminal terminal, Look look) {
    this.terminal = terminal;
    this.look = look;
    this.blank = character(new Glyph(" ", Words.of(Tone.PLAIN), Span.Weight.NORMAL));
  }

  static boolean isWide(String grapheme) {
    return TextCharacter.fromString(grapheme)[0].isDoubleWidth();
  }

  void paint(Frame frame) throws IOException {
    boolean hasChanged = !terminal.getTerminalSize().equals(size);
    if (hasChanged) {
      clear();
    }
    List<List<Frame.Placed>> rows =
        Stream.<List<Frame.Placed>>generate(ArrayList::new).limit(size.getRows()).toList();
    for (Frame.Placed placed : frame.spans()) {
      if (placed.place().row() >= 0 && placed.place().row() < rows.size()) {
        rows.get(placed.place().row()).add(placed);
      }
    }
    for (int row = 0; row < rows.size(); row++) {
      if (!rows.get(row).equals(shown.get(row).spans())) {
        Line line = new Line(rows.get(row), cells(rows.get(row)));
        send(row, shown.set(row, line).cells(), line.cells());
        hasChanged = true;
      }
    }
    if (hasChanged || !frame.caret().equals(caret)) {
      caret = frame.caret();
      if (caret.isPresent()) {
        terminal.setCursorPosition(caret.get().column(), caret.get().row());
      }
      terminal.setCursorVisible(caret.isPresent());
      terminal.flush();
    }
  }

  private void clear() throws IOException {
    size = terminal.getTerminalSize();
    terminal.resetColorAndSGR();
    terminal.clearScreen();
    pen = null;
    // Not every terminal clears to a theme's background, so that is painted.
    Line empty = new Line(List.of(), cells(List.of()));
    shown.clear();
    for (int row = 0; row < size.getRows(); row++) {
      shown.add(empty);
      send(row, Collections.nCopies(size.getColumns(), CLEARED), empty.cells());
    }
  }

  private List<@Nullable Cell> cells(List<Frame.Placed> spans) {
    List<@Nullable Cell> cells = new ArrayList<>(Collections.nCopies(size.getColumns(), blank));
    for (Frame.Placed placed : spans) {
      int column = Math.max(0, placed.place().column());
      for (Cell character : known.get(placed.span(), this::characters)) {
        boolean isWide = character.isWide();
        if (column + (isWide ? 1 : 0) < cells.size()) {
          cells.set(column, character);
          if (isWide) {
            cells.set(column + 1, null);
          }
        }
        column += isWide ? 2 : 1;
      }
    }
    return cells;
  }

  private void send(int row, List<@Nullable Cell> before, List<@Nullable Cell> after)
      throws IOException {
    int cursor = -1;
    for (int column = 0; column < after.size(); column++) {
      Cell cell = after.get(column);
      if (cell != null && !Objects.equals(cell, before.get(column))) {
        if (cursor != column) {
          terminal.setCursorPosition(column, row);
        }
        take(cell.pen());
        terminal.putString(cell.grapheme());
        cursor = column + (cell.isWide() ? 2 : 1);
      }
    }
  }

  private void take(Pen wanted) throws IOException {
    if (!wanted.equals(pen)) {
      terminal.resetColorAndSGR();
      terminal.setForegroundColor(wanted.ink());
      terminal.setBackgroundColor(wanted.paper());
      switch (wanted.weight()) {
        case NORMAL -> {}
        case BOLD -> terminal.enableSGR(SGR.BOLD);
        case ITALIC -> terminal.enableSGR(SGR.ITALIC);
        case SELECTED -> terminal.enableSGR(SGR.REVERSE);
      }
    }
    pen = wanted;
  }

  private Cell[] characters(Span span) {
    return GRAPHEME
        .matcher(span.text())
        .results()
        .map(grapheme -> character(new Glyph(grapheme.group(), span.ink(), span.weight())))
        .toArray(Cell[]::new);
  }

  private Cell character(Glyph glyph) {
    return glyphs.get(
        glyph,
        _ -> {
          int drawn = look.isAscii() ? DRAWN.indexOf(glyph.grapheme()) : -1;
          TextCharacter character =
              TextCharacter.fromString(
                  drawn < 0 ? glyph.grapheme() : DRAWN_IN_ASCII.substring(drawn, drawn + 1))[0];
          return new Cell(
              character.getCharacterString(),
              new Pen(colour(glyph.ink()), colour(Theme.BACKGROUND), glyph.weight()),
              character.isDoubleWidth());
        });
  }

  /**
   * Reflection on a Lanterna colour, as in valueOf, needs AWT, which the packaged runtime lacks.
   */
  private TextColor colour(String ink) {
    String name = look.colours() == Look.Colours.NONE ? "default" : look.theme().colour(ink);
    if (!name.startsWith("#")) {
      return Arrays.stream(TextColor.ANSI.values())
          .filter(ansi -> ansi.name().equalsIgnoreCase(name))
          .findFirst()
          .orElseThrow();
    }
    int[] rgb =
        IntStream.of(1, 3, 5).map(at -> HexFormat.fromHexDigits(name, at, at + 2)).toArray();
    return look.colours() == Look.Colours.ALL
        ? new TextColor.RGB(rgb[0], rgb[1], rgb[2])
        : new TextColor.Indexed(Theme.nearestOf256(name));
  }
}
