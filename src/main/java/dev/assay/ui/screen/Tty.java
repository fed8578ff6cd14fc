package dev.assay.ui.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.terminal.ansi.ANSITerminal;
import dev.assay.exec.Programs;
import dev.assay.exec.Shell;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import sun.misc.Signal;

/**
 * The process's own terminal. Lanterna's starts five programs, waits on cursor queries that a
 * terminal may never answer, and writes each character by itself.
 */
public final class Tty extends ANSITerminal {
  private static final String WRAP_OFF = "\u001b[?7l";
  private static final String WRAP_ON = "\u001b[?7h";

  private final Programs programs;
  private final String saved;
  private final Thread restorer = new Thread(this::restore);
  private volatile TerminalSize size;

  /** Puts the terminal into raw mode, until this is closed or the process ends. */
  public Tty(Programs programs) throws IOException {
    super(
        new FileInputStream(FileDescriptor.in),
        new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16),
        UTF_8);
    this.programs = programs;
    List<String> answers =
        stty("stty -g && stty size && stty -icanon -echo -isig -ixon -iexten min 1 time 0");
    this.saved = answers.getFirst();
    this.size = size(answers.getLast());
    Runtime.getRuntime().addShutdownHook(restorer);
    // Text that is wider than it was measured must not spill into the next row.
    writeToTerminal(WRAP_OFF.getBytes(UTF_8));
    Signal.handle(new Signal("WINCH"), _ -> measure());
  }

  private synchronized void measure() {
    try {
      size = size(stty("stty size").getLast());
      onResized(size);
    } catch (IOException _) {
      // The terminal has gone, which the next read or write reports.
    }
  }

  private List<String> stty(String script) throws IOException {
    Programs.Printed printed =
        Programs.run(
            programs
                .builder(List.of("sh", "-c", script))
                .redirectInput(ProcessBuilder.Redirect.INHERIT),
            new byte[0],
            Duration.ofSeconds(5));
    if (printed.exitCode() != 0) {
      throw new IOException("stty failed: " + printed.errors());
    }
    return printed.text().lines().toList();
  }

  /** A terminal that was never given a size says that it has none. */
  private static TerminalSize size(String rowsAndColumns) {
    String[] numbers = rowsAndColumns.strip().split(" ", -1);
    return rowsAndColumns.matches("[1-9]\\d* [1-9]\\d*")
        ? new TerminalSize(Integer.parseInt(numbers[1]), Integer.parseInt(numbers[0]))
        : new TerminalSize(80, 24);
  }

  @Override
  protected TerminalSize findTerminalSize() {
    return size;
  }

  /**
   * Lanterna gives every cluster two cells and terminals may not, so the cursor is set after one.
   */
  @Override
  public void putString(String grapheme) throws IOException {
    writeToTerminal(
        (grapheme.length() == 1 ? grapheme : "\u001b7  \u001b8" + grapheme + "\u001b8\u001b[2C")
            .getBytes(UTF_8));
  }

  @Override
  public void close() {
    restore();
    Runtime.getRuntime().removeShutdownHook(restorer);
  }

  private void restore() {
    try {
      writeToTerminal(WRAP_ON.getBytes(UTF_8));
      super.close();
      flush();
      stty("stty " + Shell.quote(saved));
    } catch (IOException _) {
      // A terminal that has gone has nothing to restore.
    }
  }
}
