package dev.assay.context;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * Copies files that came from elsewhere, within limits, and follows no link out of their source.
 */
public final class FolderCopy {
  private static final long MOST_BYTES = 256L << 20;
  private static final int MOST_FILES = 20_000;
  private static final int DEEPEST = 32;

  private final Path source;
  private final Predicate<Path> isWithheld;
  private final List<String> leftOut = new ArrayList<>();
  private long bytes;
  private int files;

  /** {@code isWithheld} is asked of each real path. */
  public FolderCopy(Path source, Predicate<Path> isWithheld) throws IOException {
    this.source = source.toRealPath();
    this.isWithheld = isWithheld;
  }

  /** Copies a file, or a folder with all that is in it. */
  public void copy(Path from, Path to) throws IOException {
    Files.walkFileTree(
        from,
        EnumSet.of(FileVisitOption.FOLLOW_LINKS),
        DEEPEST,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            return !folder.endsWith(".git") && admits(folder)
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (attributes.isRegularFile() && admits(file)) {
              bytes += attributes.size();
              if (++files > MOST_FILES || bytes > MOST_BYTES) {
                throw new IOException(source + " holds over 20,000 files or 256 MiB");
              }
              Path target = to.resolve(from.relativize(file));
              Files.createDirectories(requireNonNull(target.getParent()));
              Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException why) {
            leftOut.add(source.relativize(file).toString());
            return FileVisitResult.CONTINUE;
          }
        });
  }

  /** Whether the path really lies in the source. One that does not is noted. */
  boolean admits(Path path) throws IOException {
    Path real = path.toRealPath();
    boolean admitted = real.startsWith(source) && !isWithheld.test(real);
    if (!admitted) {
      leftOut.add(source.relativize(path).toString());
    }
    return admitted;
  }

  /** What was not copied, since it leads elsewhere or cannot be read. */
  List<String> leftOut() {
    return List.copyOf(leftOut);
  }
}
