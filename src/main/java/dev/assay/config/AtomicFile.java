package dev.assay.config;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes Assay's own files so that no reader, and no kill, meets half of one. */
public final class AtomicFile {
  private AtomicFile() {}

  /** The folder must exist. The file is then its owner's alone, as temporary files are. */
  public static void write(Path file, byte[] content) throws IOException {
    Path draft = Files.createTempFile(requireNonNull(file.getParent()), "draft", "");
    Files.move(Files.write(draft, content), file, StandardCopyOption.ATOMIC_MOVE);
  }
}
