package dev.assay.ledger;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A file of JSON lines that any number of processes add to. Each line has its format in {@code v}.
 */
public final class JsonLog {
  private static final int FORMAT = 1;

  private JsonLog() {}

  /**
   * One write, which the system keeps whole. The line feed comes first too, to end what a full disk
   * left.
   */
  public static void append(Path file, Object line) throws IOException {
    try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
      out.write(("\n" + new String(Jsons.bytes(line), UTF_8) + "\n").getBytes(UTF_8));
    }
  }

  /**
   * Hands over each whole line after {@code offset}, as nothing if it cannot be read, and returns
   * where they end.
   */
  public static <T> long read(Path file, long offset, Class<T> type, Consumer<Optional<T>> reader)
      throws IOException {
    if (file.toFile().length() <= offset) {
      return offset;
    }
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(offset);
      String rest = new String(in.readAllBytes(), ISO_8859_1);
      String whole = rest.substring(0, rest.lastIndexOf('\n') + 1);
      whole
          .lines()
          .filter(line -> !line.isBlank())
          .forEach(line -> reader.accept(parse(line, type)));
      return offset + whole.length();
    }
  }

  private static <T> Optional<T> parse(String line, Class<T> type) {
    try {
      return Jsons.parse(new String(line.getBytes(ISO_8859_1), UTF_8))
          .filter(node -> node.path("v").asInt(0) == FORMAT)
          .map(node -> Codec.convert(node, type));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }
}
