package dev.assay.ui;

import static java.util.Objects.requireNonNullElse;

import dev.assay.exec.Programs;
import dev.assay.exec.Shell;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/**
 * The process's own terminal. Lanterna's starts five programs, and waits on queries that may go
 * unanswered.
 */
public final class Tty implements Device {
  private final Programs programs;
  private final InputStream in = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
  private final OutputStream out =
      new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);
  private final Deque<String> undo = new ArrayDeque<>();
  private String saved = "";
  private volatile Size size = new Size(80, 24);

  public Tty(Programs programs) throws IOException {
    this.programs = programs;
    acquire();
    Runtime.getRuntime().addShutdownHook(new Thread(this::release));
  }

  @Override
  public InputStream in() {
    return in;
  }

  @Override
  public OutputStream out() {
    return out;
  }

  @Override
  public Size size() {
    return size;
  }

  @Override
  public void listen(Runnable resized, Runnable suspending) {
    Signal.handle(
        new Signal("WINCH"),
        _ -> {
          try {
            synchronized (this) {
              measure(stty("stty size").getLast());
            }
            resized.run();
          } catch (IOException _) {
            // The terminal has gone, which the next read or write reports.
          }
        });
    Signal.handle(new Signal("TSTP"), _ -> suspending.run());
  }

  @Override
  public synchronized void acquire() throws IOException {
    List<String> answers =
        stty("stty -g && stty size && stty -icanon -echo -isig -ixon -iexten -icrnl min 1 time 0");
    saved = answers.getFirst();
    measure(answers.getLast());
    if (!programs.environment().getOrDefault("TERM", "").equals("dumb")) {
      enter("\u001b[?2004h", "\u001b[?2004l");
    }
  }

  @Override
  public synchronized void enter(String on, String off) throws IOException {
    undo.push(off);
    write(on);
  }

  @Override
  public synchronized void leave() throws IOException {
    write(requireNonNullElse(undo.poll(), ""));
  }

  @Override
  public synchronized void release() {
    try {
      while (!undo.isEmpty()) {
        leave();
      }
      if (!saved.isEmpty()) {
        stty("stty " + Shell.quote(saved));
      }
    } catch (IOException _) {
      // A terminal that has gone has nothing to restore.
    }
    undo.clear();
    saved = "";
  }

  /** As TSTP and not STOP, which the system drops where no shell could bring the process back. */
  @Override
  public void suspend() {
    Signal stop = new Signal("TSTP");
    SignalHandler ours = Signal.handle(stop, SignalHandler.SIG_DFL);
    try {
      // To the whole job, since a script that started Assay has to stop with it.
      Programs.run(
          programs.builder(List.of("sh", "-c", "trap '' TSTP; kill -TSTP 0")),
          new byte[0],
          Duration.ofDays(3650));
    } catch (IOException _) {
      // Then it simply goes on.
    }
    Signal.handle(stop, ours);
  }

  private List<String> stty(String script) throws IOException {
    Programs.Printed printed =
        Programs.run(
            programs
                .builder(List.of("sh", "-c", script))
                .redirectInput(ProcessBuilder.Redirect.INHERIT),
            new byte[0],
            Duration.ofDays(1));
    if (printed.exitCode() != 0) {
      throw new IOException("stty failed: " + printed.errors());
    }
    return printed.text().lines().toList();
  }

  /** A terminal that was never given a size says that it has none. */
  private void measure(String rowsAndColumns) {
    String[] numbers = rowsAndColumns.strip().split(" ", -1);
    size =
        rowsAndColumns.matches("[1-9]\\d* [1-9]\\d*")
            ? new Size(Integer.parseInt(numbers[1]), Integer.parseInt(numbers[0]))
            : size;
  }
}
