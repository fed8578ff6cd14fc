package dev.assay.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.assay.config.AtomicFile;
import dev.assay.verify.Sha256;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * Writes files so that a kill, a power cut or a full disk never leaves one half written. The new
 * content is made beside the file first, and then takes its place.
 */
public final class Drafts implements AutoCloseable {
  private static final String PREFIX = ".assay-draft-";
  private static final String WHOLE = PREFIX + "whole-";

  private final Map<Path, Path> drafts = new HashMap<>();

  /**
   * Writes what {@code file} is to become, with the mode and owner of {@code like} if that exists.
   */
  public Path add(Path file, Path like, byte[] content) throws IOException {
    Path draft =
        Files.createDirectories(requireNonNull(file.getParent()))
            .resolve(PREFIX + UUID.randomUUID());
    drafts.put(file, draft);
    if (Files.isRegularFile(like, NOFOLLOW_LINKS)) {
      Files.copy(like, draft, StandardCopyOption.COPY_ATTRIBUTES);
    }
    return Files.write(draft, content);
  }

  /** Puts the file's draft in its place. */
  public void land(Path file) throws IOException {
    Path draft = AtomicFile.flush(requireNonNull(drafts.get(file)));
    if (Files.isRegularFile(file, NOFOLLOW_LINKS)
        && (int) Files.getAttribute(file, "unix:nlink") > 1) {
      // A rename would part the file from its other names. Under this name the draft outlives a
      // failure, and sweep finishes the job.
      Path whole = Files.move(draft, wholeFor(file), StandardCopyOption.ATOMIC_MOVE);
      Files.write(file, Files.readAllBytes(whole));
      Files.delete(whole);
    } else {
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  private static Path wholeFor(Path file) {
    return file.resolveSibling(WHOLE + Sha256.of(String.valueOf(file.getFileName())));
  }

  static boolean isOne(Path file) {
    return isOne(String.valueOf(file.getFileName()));
  }

  static boolean isOne(String name) {
    return name.startsWith(PREFIX);
  }

  /** Clears up after a write to {@code file} that was cut off. */
  public static void sweep(Path file) throws IOException {
    if (Files.isRegularFile(wholeFor(file), NOFOLLOW_LINKS) && Files.isRegularFile(file)) {
      byte[] whole = Files.readAllBytes(wholeFor(file));
      byte[] written = Files.readAllBytes(file);
      if (Arrays.mismatch(whole, written) == written.length) {
        Files.write(file, whole);
      }
    }
    if (Files.isDirectory(requireNonNull(file.getParent()))) {
      try (DirectoryStream<Path> left = Files.newDirectoryStream(file.getParent(), Drafts::isOne)) {
        for (Path draft : left) {
          if (!draft.toString().contains(WHOLE) || draft.equals(wholeFor(file))) {
            Files.deleteIfExists(draft);
          }
        }
      }
    }
  }

  /** Removes the drafts that did not land. */
  @Override
  public void close() {
    drafts.values().forEach(draft -> draft.toFile().delete());
  }
}
