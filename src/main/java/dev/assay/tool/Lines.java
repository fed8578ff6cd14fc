package dev.assay.tool;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a text file line by line in bounded memory, however long the file or its lines. */
final class Lines implements Closeable {
  private static final int LONGEST_LINE_BYTES = 8000;

  private final InputStream in;
  private final byte[] buffer = new byte[1 << 15];
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private int at;
  private int end;
  private int number;

  Lines(Path file) throws IOException {
    in = Files.newInputStream(file);
    fill();
    at = end >= 3 && new String(buffer, 0, 3, UTF_8).equals("\uFEFF") ? 3 : 0;
  }

  /** Whether the start of the file has a NUL in it. Ask before reading a line. */
  boolean isBinary() {
    return new String(buffer, 0, end, ISO_8859_1).indexOf(0) >= 0;
  }

  /** Moves to the next line, if there is one. */
  boolean next() throws IOException {
    line.reset();
    boolean any = false;
    while (at < end || fill()) {
      any = true;
      int start = at;
      while (at < end && buffer[at] != '\n') {
        at++;
      }
      line.write(buffer, start, Math.min(at - start, LONGEST_LINE_BYTES - line.size()));
      if (at < end) {
        at++;
        break;
      }
    }
    number += any ? 1 : 0;
    return any;
  }

  int number() {
    return number;
  }

  String text() {
    String text = line.toString(UTF_8);
    if (line.size() == LONGEST_LINE_BYTES) {
      return text + " [line cut]";
    }
    return text.endsWith("\r") ? text.substring(0, text.length() - 1) : text;
  }

  private boolean fill() throws IOException {
    at = 0;
    end = in.readNBytes(buffer, 0, buffer.length);
    return end > 0;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
