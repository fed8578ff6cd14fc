package dev.assay.ui.screen;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.googlecode.lanterna.SGR;
import com.googlecode.lanterna.TerminalPosition;
import com.googlecode.lanterna.TextCharacter;
import com.googlecode.lanterna.TextColor;
import com.googlecode.lanterna.screen.Screen;
import dev.assay.config.Theme;
import dev.assay.projection.Tone;
import dev.assay.ui.Frame;
import dev.assay.ui.Look;
import dev.assay.ui.Span;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Puts frames on a Lanterna screen in the theme's colours. */
final class Painter {
  private record Glyph(String grapheme, String ink, Span.Weight weight) {}

  private static final Pattern GRAPHEME = Pattern.compile("\\X");
  private static final String DRAWN = "─│┬├┼·…→›•█░";
  private static final String DRAWN_IN_ASCII = "-|+++-~>>*#.";

  private final Screen screen;
  private final Look look;
  // Lanterna runs a break iterator for every character that it makes.
  private final Cache<Glyph, TextCharacter> glyphs =
      Caffeine.newBuilder().maximumSize(8192).executor(Runnable::run).build();
  private final Map<Span, TextCharacter[]> rows = new HashMap<>();

  Painter(Screen screen, Look look) {
    this.screen = screen;
    this.look = look;
  }

  static boolean isWide(String grapheme) {
    return TextCharacter.fromString(grapheme)[0].isDoubleWidth();
  }

  void paint(Frame frame) throws IOException {
    screen
        .newTextGraphics()
        .fillRectangle(
            TerminalPosition.TOP_LEFT_CORNER,
            screen.getTerminalSize(),
            character(new Glyph(" ", Words.of(Tone.PLAIN), Span.Weight.NORMAL)));
    Map<Span, TextCharacter[]> last = new HashMap<>(rows);
    rows.clear();
    for (Frame.Placed placed : frame.spans()) {
      int column = placed.place().column();
      for (TextCharacter character :
          rows.computeIfAbsent(
              placed.span(), span -> last.computeIfAbsent(span, this::characters))) {
        screen.setCharacter(column, placed.place().row(), character);
        column += character.isDoubleWidth() ? 2 : 1;
      }
    }
    screen.setCursorPosition(
        frame.caret().map(caret -> new TerminalPosition(caret.column(), caret.row())).orElse(null));
    screen.refresh();
  }

  private TextCharacter[] characters(Span span) {
    return GRAPHEME
        .matcher(span.text())
        .results()
        .map(grapheme -> character(new Glyph(grapheme.group(), span.ink(), span.weight())))
        .toArray(TextCharacter[]::new);
  }

  private TextCharacter character(Glyph glyph) {
    return glyphs.get(
        glyph,
        _ -> {
          EnumSet<SGR> effects =
              switch (glyph.weight()) {
                case NORMAL -> EnumSet.noneOf(SGR.class);
                case BOLD -> EnumSet.of(SGR.BOLD);
                case ITALIC -> EnumSet.of(SGR.ITALIC);
                case SELECTED -> EnumSet.of(SGR.REVERSE);
              };
          int drawn = look.isAscii() ? DRAWN.indexOf(glyph.grapheme()) : -1;
          return TextCharacter.fromString(
              drawn < 0 ? glyph.grapheme() : DRAWN_IN_ASCII.substring(drawn, drawn + 1),
              colour(glyph.ink()),
              colour(Theme.BACKGROUND),
              effects)[0];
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
