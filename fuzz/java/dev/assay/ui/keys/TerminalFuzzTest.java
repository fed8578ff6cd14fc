package dev.assay.ui.keys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Harness;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The input is what a terminal sends: first as keys, then as a paste. */
class TerminalFuzzTest extends Harness {
  private static final String PASTE_END = "\u001b[201~";

  @Override
  protected void check(byte[] input) throws IOException, InterruptedException {
    String bytes = new String(input, ISO_8859_1);
    List<Key> typed = keys(bytes + "\3");
    assertThat(typed)
        .filteredOn(key -> !key.is(Key.PASTE) && !key.is(Key.BURST))
        .allMatch(key -> key.text().chars().allMatch(c -> c >= ' '), "types no control");
    if (!bytes.contains("\u001b")) {
      assertThat(typed).as("Ctrl+C after any text").endsWith(new Key("ctrl+c"));
    }
    if (!bytes.contains(PASTE_END)) {
      List<Key> pasted = keys("\u001b[200~" + bytes + PASTE_END + "\3");
      assertThat(pasted)
          .extracting(Key::name)
          .as("a paste presses no key")
          .containsExactly(Key.PASTE, "ctrl+c");
      // Decoders differ in how many marks they put for a broken character.
      assertThat(pasted.getFirst().text().replace("\uFFFD", ""))
          .isEqualTo(text(input).replaceAll("\r\n?", "\n").replace("\uFFFD", ""));
    }
  }

  private static List<Key> keys(String bytes) throws IOException, InterruptedException {
    KeyReader reader =
        new KeyReader(
            new ByteArrayInputStream(bytes.getBytes(ISO_8859_1)) {
              // So that the reader never waits for more.
              @Override
              public synchronized int available() {
                return 1;
              }
            });
    List<Key> keys = new ArrayList<>();
    try {
      while (keys.size() <= bytes.length()) {
        keys.add(reader.next());
      }
      throw new AssertionError("More keys than bytes");
    } catch (EOFException _) {
      return keys;
    }
  }
}
