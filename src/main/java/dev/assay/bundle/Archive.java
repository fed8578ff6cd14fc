package dev.assay.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.verify.DamageException;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;

/** A bundle that was packed as a zip or tar file to be sent. */
public final class Archive {
  private static final long MOST_BYTES = 4L << 30;
  private static final int MOST_ENTRIES = 500_000;

  private Archive() {}

  public static boolean isOne(Path file) {
    return Files.isRegularFile(file) && file.toString().matches("(?is).*\\.(zip|tar|tgz|tar\\.gz)");
  }

  /** Unpacks it into an empty folder, and returns the folder there that is the bundle. */
  public static Path unpack(Path file, Path into) throws IOException {
    long room = MOST_BYTES;
    byte[] buffer = new byte[1 << 16];
    try (InputStream raw = new BufferedInputStream(Files.newInputStream(file));
        ArchiveInputStream<?> entries = open(file.toString().toLowerCase(Locale.ROOT), raw)) {
      int count = 0;
      for (ArchiveEntry entry; (entry = entries.getNextEntry()) != null; ) {
        Path target = into.resolve(entry.getName()).normalize();
        if (!target.startsWith(into)
            || ++count > MOST_ENTRIES
            || (entry instanceof TarArchiveEntry tar && (tar.isSymbolicLink() || tar.isLink()))) {
          throw new DamageException(
              "the archive has too many entries, or a link, or a path that leaves it: "
                  + entry.getName());
        } else if (!entry.isDirectory()
            && !entry.getName().matches("(?s)(.*/)?(__MACOSX/.*|\\._[^/]*|\\.DS_Store)")) {
          Files.createDirectories(requireNonNull(target.getParent()));
          try (OutputStream out = Files.newOutputStream(target, StandardOpenOption.CREATE_NEW)) {
            for (int read; (read = entries.read(buffer)) >= 0; room -= read) {
              if (read > room) {
                throw new DamageException("the archive holds over 4 GiB");
              }
              out.write(buffer, 0, read);
            }
          }
        }
      }
    } catch (IOException | InvalidPathException e) {
      throw new DamageException("the archive cannot be unpacked: " + e, e);
    }
    File[] top = requireNonNull(into.toFile().listFiles());
    return top.length == 1 && top[0].isDirectory() ? top[0].toPath() : into;
  }

  private static ArchiveInputStream<?> open(String name, InputStream raw) throws IOException {
    return name.endsWith(".zip")
        ? new ZipArchiveInputStream(raw, UTF_8.name(), true, true)
        : new TarArchiveInputStream(name.endsWith(".tar") ? raw : new GZIPInputStream(raw));
  }
}
