package dev.assay.config;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Sole use of something, against other threads and other processes. A kill gives it up too. */
public final class Lease implements Closeable {
  // Closing any channel on a file drops this process's lock on it, so its own are not tried again.
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path file;
  private final FileChannel channel;

  private Lease(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** The lease on a folder, which is made if need be; nothing if another holds it. */
  public static Optional<Lease> on(Path folder) throws IOException {
    Path file = Files.createDirectories(folder).resolve("lock");
    if (!HELD.add(file)) {
      return Optional.empty();
    }
    boolean isOurs = false;
    try {
      FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      isOurs = channel.tryLock() != null;
      if (!isOurs) {
        channel.close();
        return Optional.empty();
      }
      return Optional.of(new Lease(file, channel));
    } finally {
      if (!isOurs) {
        HELD.remove(file);
      }
    }
  }

  @Override
  public void close() throws IOException {
    if (channel.isOpen()) {
      channel.close();
      HELD.remove(file);
    }
  }
}
