package dev.assay.cli;

import dev.assay.config.UsageException;
import dev.assay.ui.Device;
import dev.assay.ui.Presenter;
import dev.assay.workspace.PatchFile;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The process that Assay runs in.
 *
 * @param terminal the way to take over the terminal, if input and output are both one
 * @param screen paints on that terminal
 * @param onStopSignal takes what to do, in place of exiting, when the process is told to stop
 */
public record Host(
    Map<String, String> environment,
    Path directory,
    InputStream in,
    PrintStream out,
    PrintStream err,
    Supplier<Optional<Device.Opener>> terminal,
    Presenter.Opener screen,
    Consumer<Runnable> onStopSignal) {
  /** Makes something of a stream that is called {@code name}. */
  interface Reader<T> {
    T read(InputStream in, String name) throws IOException;
  }

  PatchFile patch(String typed) throws IOException {
    return read(typed, "The patch on standard input", PatchFile::read);
  }

  /** Reads a file, or for a dash, standard input. */
  <T> T read(String typed, String ifPiped, Reader<T> reader) throws IOException {
    if (typed.equals("-")) {
      return reader.read(in, ifPiped);
    }
    try (InputStream file = new FileInputStream(path(typed).toFile())) {
      return reader.read(file, typed);
    } catch (FileNotFoundException e) {
      throw new UsageException("Cannot read " + e.getMessage(), e);
    }
  }

  /** A path as the person typed it. */
  Path path(String typed) {
    return directory.resolve(typed).normalize();
  }
}
