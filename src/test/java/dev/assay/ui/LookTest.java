package dev.assay.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.config.Folders;
import dev.assay.config.Preferences;
import dev.assay.config.Shelf;
import dev.assay.config.Theme;
import dev.assay.config.UsageException;
import dev.assay.testing.DeskTest;
import dev.assay.ui.keys.Action;
import dev.assay.ui.keys.EditAction;
import dev.assay.ui.keys.Key;
import dev.assay.ui.keys.KeyReader;
import dev.assay.ui.keys.Keymap;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LookTest extends DeskTest {
  static List<String> themes() {
    return Shelf.THEMES.builtIn().stream()
        .filter(name -> !name.matches("default|monochrome"))
        .toList();
  }

  private Look look(String toml) throws IOException {
    Files.writeString(Files.createDirectories(desk.home()).resolve("assay.toml"), toml);
    return Look.of(new Preferences(Map.of(), desk.environment(), desk.workspace()));
  }

  /** Relative luminance, as WCAG 2 defines it. */
  private static double luminance(int rgb) {
    double[] parts =
        IntStream.of(16, 8, 0)
            .mapToDouble(shift -> (rgb >> shift & 255) / 255.0)
            .map(part -> part <= 0.04045 ? part / 12.92 : Math.pow((part + 0.055) / 1.055, 2.4))
            .toArray();
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2];
  }

  @ParameterizedTest
  @MethodSource("themes")
  void textMeetsWcagAaInFullColourAndIn256(String name) {
    Theme theme = Theme.named(name, List.of(), Folders.from(desk.environment()));
    for (ToIntFunction<String> shown :
        List.<ToIntFunction<String>>of(
            colour -> HexFormat.fromHexDigits(colour, 1, 7),
            colour -> Theme.shadeOf(Theme.nearestOf256(colour)))) {
      double background = luminance(shown.applyAsInt(theme.colour(Theme.BACKGROUND))) + 0.05;
      theme
          .colours()
          .forEach((ink, colour) -> {
            double ratio = (luminance(shown.applyAsInt(colour)) + 0.05) / background;
            assertThat(Math.max(ratio, 1 / ratio))
                .as(ink)
                .isGreaterThanOrEqualTo(
                    ink.equals(Theme.BACKGROUND)
                        ? 1
                        : name.equals("high-contrast") ? 7 : ink.equals("rule") ? 3 : 4.5);
          });
    }
  }

  @Test
  void everyBuiltInFileIsOnItsShelfAndEveryKeymapBindsEveryAction() throws IOException {
    for (Shelf shelf : List.of(Shelf.THEMES, Shelf.KEYMAPS)) {
      assertThat(new File(shelf.kind()).list())
          .containsExactlyInAnyOrderElementsOf(
              shelf.builtIn().stream().map(name -> name + ".toml").toList());
    }
    for (String name : Shelf.KEYMAPS.builtIn()) {
      assertThat(Action.all())
          .extracting(look("interface.keymap = '" + name + "'").keymap()::keyOf)
          .doesNotContainNull();
    }
  }

  @Test
  void coloursDegradeWithTheTerminal() throws IOException {
    desk.environment().keySet().removeIf(name -> name.matches("COLORTERM|LC_.*"));
    desk.environment().putAll(Map.of("TERM", "xterm", "LANG", "C"));
    Look plain = look("interface.theme = 'light'");
    assertThat(List.of(plain.theme().colour("good"), plain.isAscii()))
        .containsExactly("green", true);
    desk.environment().put("TERM", "xterm-256color");
    assertThat(look("interface.theme = 'light'\ntheme.good = '#001100'").theme().colour("good"))
        .isEqualTo("#001100");
    desk.environment().put("NO_COLOR", "1");
    assertThat(look("").colours()).isEqualTo(Look.Colours.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          keys.freeze = 'j' | gives j to both down and freeze
          keys.talk = 'ctrl+r' | gives ctrl+r to both history and talk
          keys.fly = 'x' | unknown key keys.fly
          keys.send = 'x' | needed for typing
          keys.up = 'hyper+k' | accepted: a character
          theme.good = 'greenish' | theme.good is "greenish"
          interface.theme = '../x' | None of the themes is called ../x
          """)
  void aClashOrAnUnknownNameIsAClearError(String toml, String message) {
    assertThatThrownBy(() -> look(toml))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @Property(tries = 300, seed = "61")
  void aTerminalsBytesAreAlwaysKeysAndTheirEditsKeepTheCaretInTheText(
      @ForAll
          @Chars({
            0x1b, '[', '1', ';', '~', 'D', 'b', 'a', '\r', 0x17, 0x0b, 0x7f, 0x19, ' ', '\u65e5'
          })
          @StringLength(max = 30)
          String typed)
      throws InterruptedException, IOException {
    KeyReader reader = new KeyReader(new ByteArrayInputStream((typed + "zzzz").getBytes(UTF_8)));
    Keymap keymap =
        Keymap.named(
            "default", List.of(), new Folders(Path.of("none"), Path.of("none"), Path.of("none")));
    Draft draft = Draft.EMPTY;
    try {
      while (true) {
        Key key = reader.next();
        draft =
            keymap.find(EditAction.class, key).map(draft::edited).orElse(draft.typed(key.text()));
        assertThat(draft.caret()).isBetween(0, draft.text().length());
      }
    } catch (EOFException _) {
      assertThat(draft.text()).doesNotContain("\u001b");
    }
  }
}
