package dev.assay.ui.screen;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.googlecode.lanterna.SGR;
import com.googlecode.lanterna.TerminalPosition;
import com.googlecode.lanterna.TextCharacter;
import com.googlecode.lanterna.TextColor;
import com.googlecode.lanterna.screen.Screen;
import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.projection.Tone;
import dev.assay.ui.Frame;
import dev.assay.ui.Ruler;
import dev.assay.ui.Span;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts frames on a Lanterna screen in the theme's colours. Only cells that changed are sent. */
final class Painter {
  private record Glyph(String grapheme, String ink, Span.Weight weight) {}

  private static final Pattern GRAPHEME = Pattern.compile("\\X");

  private final Screen screen;
  private final boolean colour;
  private final Table theme = Resources.toml(Painter.class, "/themes/default.toml");
  // Lanterna runs a break iterator for every character that it makes.
  private final Cache<Glyph, TextCharacter> glyphs =
      Caffeine.newBuilder().maximumSize(8192).executor(Runnable::run).build();
  private final Ruler ruler =
      new Ruler(
          grapheme ->
              character(new Glyph(grapheme, Words.of(Tone.PLAIN), Span.Weight.NORMAL))
                  .isDoubleWidth());

  Painter(Screen screen, boolean colour) {
    this.screen = screen;
    this.colour = colour;
  }

  Ruler ruler() {
    return ruler;
  }

  void paint(Frame frame) throws IOException {
    screen.newTextGraphics().fill(' ');
    for (Frame.Placed placed : frame.spans()) {
      Span span = placed.span();
      int column = placed.place().column();
      for (Matcher grapheme = GRAPHEME.matcher(span.text()); grapheme.find(); ) {
        TextCharacter character = character(new Glyph(grapheme.group(), span.ink(), span.weight()));
        screen.setCharacter(column, placed.place().row(), character);
        column += character.isDoubleWidth() ? 2 : 1;
      }
    }
    screen.setCursorPosition(
        frame.caret().map(caret -> new TerminalPosition(caret.column(), caret.row())).orElse(null));
    screen.refresh();
  }

  private TextCharacter character(Glyph glyph) {
    return glyphs.get(
        glyph,
        _ -> {
          Table ink = theme.table(glyph.ink());
          EnumSet<SGR> effects =
              switch (glyph.weight()) {
                case NORMAL -> EnumSet.noneOf(SGR.class);
                case BOLD -> EnumSet.of(SGR.BOLD);
                case SELECTED -> EnumSet.of(SGR.REVERSE);
              };
          if (ink.flag("italic", false)) {
            effects.add(SGR.ITALIC);
          }
          TextColor foreground = colour ? colour(ink.text("color")) : TextColor.ANSI.DEFAULT;
          return TextCharacter.fromString(
              glyph.grapheme(), foreground, TextColor.ANSI.DEFAULT, effects)[0];
        });
  }

  /** Lanterna looks a name up by reflection, which would pull in AWT. */
  private static TextColor colour(String name) {
    return Arrays.stream(TextColor.ANSI.values())
        .filter(ansi -> Words.of(ansi).equals(name))
        .<TextColor>map(ansi -> ansi)
        .findFirst()
        .orElseGet(() -> TextColor.Factory.fromString(name));
  }
}
