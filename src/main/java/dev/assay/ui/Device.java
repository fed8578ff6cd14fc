package dev.assay.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** A terminal that has been taken over. Owned by the UI thread, but for {@link #in}. */
public interface Device {
  /** Takes over a terminal, in raw mode. */
  interface Opener {
    Device open() throws IOException;
  }

  /** A size in cells. */
  record Size(int width, int height) {}

  InputStream in();

  /** Buffered until it is flushed. */
  OutputStream out();

  Size size();

  /** Says what to call, from any thread, on a new size and on being told to suspend. */
  void listen(Runnable resized, Runnable suspending);

  /** Switches a mode on. Modes are undone in reverse order, also if the process is ended. */
  void enter(String on, String off) throws IOException;

  /** Undoes the latest mode. */
  void leave() throws IOException;

  /** Gives the terminal back as it was found. */
  void release();

  /** Takes it over again. */
  void acquire() throws IOException;

  /** Stops the process, and returns once it goes on. */
  void suspend();

  default void write(String text) throws IOException {
    out().write(text.getBytes(UTF_8));
    out().flush();
  }
}
