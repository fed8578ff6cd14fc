package dev.assay.exec;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A program that puts up {@link Walls}. */
interface Mechanism {
  String name();

  /**
   * The words that start a program inside.
   *
   * @param temp the only temporary folder that it may use
   */
  List<String> command(Walls walls, Path temp, boolean offline) throws IOException;
}
