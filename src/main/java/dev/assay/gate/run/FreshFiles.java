package dev.assay.gate.run;

import dev.assay.gate.report.ReportException;
import dev.assay.workspace.Glob;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds the report files that one run of a command wrote. What was there before is not read. */
final class FreshFiles {
  private static final String OUT = "{out}/";
  private static final long LARGEST_BYTES = 256L << 20;
  private static final Set<String> NEVER_HOLD_REPORTS =
      Set.of(".git", "node_modules", ".venv", "classes", "test-classes");

  /** Reads one report. */
  interface Parser {
    void read(InputStream in) throws IOException;
  }

  private final Path folder;
  private final Glob glob;
  private final Map<Path, FileTime> before;

  /** Notes what is there now. The pattern starts at {@code root}, or at {@code out}. */
  FreshFiles(String pattern, Path root, Path out) throws IOException {
    this.folder = pattern.startsWith(OUT) ? out : root;
    this.glob = Glob.of(List.of("/" + pattern.replace(OUT, "").replaceFirst("^\\./", "")));
    this.before = list();
  }

  /** Reads each file that is new or was written again, and returns how many there were. */
  int read(Parser parser) throws IOException {
    Map<Path, FileTime> fresh = list();
    fresh.entrySet().removeIf(file -> file.getValue().equals(before.get(file.getKey())));
    for (Path file : fresh.keySet()) {
      try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
        if (Files.size(file) > LARGEST_BYTES) {
          throw new ReportException("it is larger than 256 MiB");
        }
        parser.read(in);
      } catch (ReportException e) {
        throw new ReportException(folder.relativize(file) + ": " + e.getMessage());
      }
    }
    return fresh.size();
  }

  private Map<Path, FileTime> list() throws IOException {
    Map<Path, FileTime> files = new TreeMap<>();
    Files.walkFileTree(
        folder,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
            return !path.equals(folder)
                    && NEVER_HOLD_REPORTS.contains(String.valueOf(path.getFileName()))
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && glob.matches(folder.relativize(file).toString())) {
              files.put(file, attributes.lastModifiedTime());
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            return FileVisitResult.CONTINUE;
          }
        });
    return files;
  }
}
