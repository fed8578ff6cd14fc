package dev.assay.exec;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;

/** Makes and removes the folders that Assay needs only for a while. */
public final class Trash {
  private Trash() {}

  /** A new folder for one command's own files, outside the workspace. */
  public static Path temporary(Map<String, String> environment) throws IOException {
    return Files.createTempDirectory(Path.of(environment.getOrDefault("TMPDIR", "/tmp")), "assay-")
        .toRealPath();
  }

  /** Deletes {@code root} and all below it, never following a link. It need not exist. */
  public static void delete(Path root) throws IOException {
    if (Files.isDirectory(root, NOFOLLOW_LINKS)) {
      // Builds leave read-only folders behind, as Go's module cache does.
      Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
      try (DirectoryStream<Path> children = Files.newDirectoryStream(root)) {
        for (Path child : children) {
          delete(child);
        }
      }
    }
    Files.deleteIfExists(root);
  }
}
