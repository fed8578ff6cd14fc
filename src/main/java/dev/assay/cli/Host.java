package dev.assay.cli;

import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The process that Assay runs in.
 *
 * @param isTerminal whether input and output are both a terminal
 * @param onStopSignal takes what to do, in place of exiting, when the process is told to stop
 */
public record Host(
    Map<String, String> environment,
    Path directory,
    InputStream in,
    PrintStream out,
    PrintStream err,
    BooleanSupplier isTerminal,
    Consumer<Runnable> onStopSignal) {
  /** A path as the person typed it. */
  Path path(String typed) {
    return directory.resolve(typed).normalize();
  }
}
