package dev.assay.config;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes Assay's own files so that no reader, and no kill, meets half of one. */
public final class AtomicFile {
  /** Writes what a file is to hold. */
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private AtomicFile() {}

  /** The folder must exist. The file is then its owner's alone, as temporary files are. */
  public static void write(Path file, byte[] content) throws IOException {
    write(file, out -> out.write(content));
  }

  /** As {@link #write}, for what cannot be made again, and so has to outlast a power cut. */
  public static void keep(Path file, byte[] content) throws IOException {
    write(file, out -> out.write(content), true);
  }

  /** Waits for the disk. Otherwise a power cut can leave the new name on an empty file. */
  public static Path flush(Path draft) throws IOException {
    try (FileChannel channel = FileChannel.open(draft)) {
      channel.force(false);
    }
    return draft;
  }

  /** As {@link #write(Path, byte[])}, for content that is too large to be held at once. */
  public static void write(Path file, Content content) throws IOException {
    write(file, content, false);
  }

  private static void write(Path file, Content content, boolean isKept) throws IOException {
    Path draft = Files.createTempFile(requireNonNull(file.getParent()), "draft", "");
    try {
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft))) {
        content.writeTo(out);
      }
      Files.move(isKept ? flush(draft) : draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
