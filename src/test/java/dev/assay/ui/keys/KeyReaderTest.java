package dev.assay.ui.keys;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class KeyReaderTest {
  private static KeyReader pasting(String bytes) {
    return new KeyReader(
        new ByteArrayInputStream(("\u001b[200~" + bytes + "\u001b[201~\3").getBytes(ISO_8859_1)));
  }

  @Test
  void aPasteOfTheLargestSizeIsTakenWhole() throws IOException, InterruptedException {
    assertThat(pasting("a".repeat(1 << 20)).next().text().length()).isEqualTo(1 << 20);
  }

  @Test
  void aLongerPasteIsDroppedAndPressesNoKey() throws IOException, InterruptedException {
    KeyReader reader = pasting("y\r".repeat(1 << 19) + "y");
    assertThat(reader.next()).isEqualTo(new Key(Key.OVERFLOW));
    assertThat(reader.next()).isEqualTo(new Key("ctrl+c"));
  }
}
