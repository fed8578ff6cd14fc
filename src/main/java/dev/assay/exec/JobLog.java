package dev.assay.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/** The log of a background command. When it is full it starts again, so its end is always there. */
final class JobLog {
  private static final int LARGEST_BYTES = 8 << 20;

  private final Path file;
  private long size;
  private long dropped;

  JobLog(Path file) {
    this.file = file;
  }

  synchronized void write(byte[] bytes, int count) {
    try {
      if (size > LARGEST_BYTES) {
        dropped += size;
        size = 0;
        Files.writeString(file, "[" + dropped + " earlier bytes dropped]\n");
      }
      Files.write(file, Arrays.copyOf(bytes, count), StandardOpenOption.APPEND);
      size += count;
    } catch (IOException _) {
      // The pipe has to be emptied all the same, or the command would hang.
      dropped += count;
    }
  }

  void end(int exitCode) {
    byte[] note = ("\n[the job ended with exit code " + exitCode + "]\n").getBytes(UTF_8);
    write(note, note.length);
  }
}
