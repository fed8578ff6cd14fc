package dev.assay.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Reads another program's lines as they come, in bounded memory. */
public final class BoundedLines {
  /** Takes a line, or if it {@code isCut}, its start. */
  public interface Taker {
    void take(String line, boolean isCut);
  }

  private BoundedLines() {}

  /** Returns when the stream ends. */
  public static void read(InputStream in, int longestBytes, Taker taker) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    byte[] buffer = new byte[1 << 13];
    for (int count; (count = in.read(buffer)) >= 0; ) {
      for (int at = 0; at < count; at++) {
        if (buffer[at] == '\n') {
          taker.take(line.toString(UTF_8), line.size() > longestBytes);
          line = new ByteArrayOutputStream();
        } else if (line.size() <= longestBytes) {
          line.write(buffer[at]);
        }
      }
    }
    if (line.size() > 0) {
      taker.take(line.toString(UTF_8), line.size() > longestBytes);
    }
  }
}
