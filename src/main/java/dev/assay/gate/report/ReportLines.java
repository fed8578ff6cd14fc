package dev.assay.gate.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.verify.Printable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import org.jspecify.annotations.Nullable;

/** The lines of a report after any byte-order mark, none of which may fill the memory. */
final class ReportLines extends BufferedReader {
  private static final int LONGEST = 16 << 20;

  private final Counting text;

  ReportLines(InputStream in) throws IOException {
    this(new Counting(in));
  }

  private ReportLines(Counting text) throws IOException {
    super(text);
    this.text = text;
    mark(1);
    if (read() != '\uFEFF') {
      reset();
    }
  }

  /** Without colour or padding, which would otherwise become part of a name. */
  @Override
  public @Nullable String readLine() throws IOException {
    String line = super.readLine();
    return line == null ? null : Printable.withoutColour(line).stripTrailing();
  }

  /** Once all is read, whether the last line had its ending. */
  boolean endedWithALine() {
    return text.length == 0;
  }

  private static final class Counting extends InputStreamReader {
    private int length;

    Counting(InputStream in) {
      super(in, UTF_8);
    }

    @Override
    public int read(char[] into, int from, int most) throws IOException {
      int count = super.read(into, from, most);
      for (int at = from; at < from + count; at++) {
        length = into[at] == '\n' ? 0 : length + 1;
        if (length > LONGEST) {
          throw new ReportException("a line is longer than 16 MiB");
        }
      }
      return count;
    }
  }
}
