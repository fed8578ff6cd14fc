package dev.assay.exec;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Set;

/** Makes and removes the folders that Assay needs only for a while. */
public final class Trash {
  private static final String PREFIX = "assay-";
  private static final int MOST_SLOTS = 8;
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  private Trash() {}

  /** A new folder for one command's own files, outside the workspace. */
  public static Path temporary(Map<String, String> environment) throws IOException {
    return Files.createTempDirectory(parent(environment), PREFIX).toRealPath();
  }

  /**
   * As {@link #temporary}, under the same name each time while no other has that. Compilers cache
   * by path, so a checkout there is not built from nothing.
   */
  public static Path temporary(Map<String, String> environment, String name) throws IOException {
    for (int slot = 0; slot < MOST_SLOTS; slot++) {
      try {
        return marked(
            Files.createDirectory(
                    parent(environment).resolve(PREFIX + name + "-" + slot),
                    PosixFilePermissions.asFileAttribute(OWNER_ONLY))
                .toRealPath());
      } catch (FileAlreadyExistsException _) {
        // Another run has it, or a killed one has left it.
      }
    }
    return marked(temporary(environment));
  }

  private static Path marked(Path folder) throws IOException {
    Files.createFile(ownerMark(folder, ProcessHandle.current().pid()));
    return folder;
  }

  /** Whether a process that has gone left this named folder, which may since be another's. */
  public static boolean wasLeftBy(long process, Path folder) {
    return ProcessHandle.of(process).isEmpty()
        && String.valueOf(folder.getFileName()).startsWith(PREFIX)
        && Files.exists(ownerMark(folder, process));
  }

  private static Path ownerMark(Path folder, long process) {
    return folder.resolve("process-" + process);
  }

  private static Path parent(Map<String, String> environment) {
    return Path.of(environment.getOrDefault("TMPDIR", "/tmp"));
  }

  /** Deletes {@code root} and all below it, never following a link. It need not exist. */
  public static void delete(Path root) throws IOException {
    if (Files.isDirectory(root, NOFOLLOW_LINKS)) {
      // Builds leave read-only folders behind, as Go's module cache does.
      Files.setPosixFilePermissions(root, OWNER_ONLY);
      try (DirectoryStream<Path> children = Files.newDirectoryStream(root)) {
        for (Path child : children) {
          delete(child);
        }
      }
    }
    Files.deleteIfExists(root);
  }
}
