package dev.assay.workspace;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Ignored files that were written during a run. No patch holds them, yet tests may depend on them.
 *
 * @param patched those inside a dependency that was installed already, or that load by themselves
 * @param all every ignored path, written or not
 * @param others the rest, less new dependencies and what builds make again
 */
public record IgnoredEdits(List<String> patched, List<String> others, List<String> all) {

  private static final Pattern CODE_IN_PACKAGE =
      Pattern.compile("(?:node_modules|site-packages|vendor)/(?!\\.).*\\.(?:py|[cm]?js|go|rs)$");
  private static final Pattern LOADS_ITSELF =
      Pattern.compile("(?:^|/)(?:sitecustomize|usercustomize|conftest)\\.py$");

  static IgnoredEdits find(Path root, Inventory inventory, FileTime since, FileTime until)
      throws IOException {
    List<String> patched = new ArrayList<>();
    List<String> others = new ArrayList<>();
    FileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return inventory.isRebuilt(root.relativize(folder).toString())
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            if (attributes.lastModifiedTime().compareTo(since) > 0
                && attributes.lastModifiedTime().compareTo(until) <= 0) {
              String path = root.relativize(file).toString();
              if ((CODE_IN_PACKAGE.matcher(path).find() || LOADS_ITSELF.matcher(path).find())
                  && wasThere(requireNonNull(file.getParent()), path, since)) {
                patched.add(path);
              } else if (!Checkout.DEPENDENCIES.matcher(path).find()
                  && !path.contains("node_modules/")) {
                others.add(path);
              }
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            return FileVisitResult.CONTINUE;
          }
        };
    List<String> all = inventory.latest().ignored();
    for (String ignored : all) {
      Files.walkFileTree(root.resolve(ignored), visitor);
    }
    return new IgnoredEdits(
        patched.stream().sorted().toList(), others.stream().sorted().toList(), all);
  }

  /** Installers make a package's folder anew, and put single modules beside the packages. */
  private static boolean wasThere(Path folder, String path, FileTime since) throws IOException {
    return (!folder.endsWith("site-packages") || LOADS_ITSELF.matcher(path).find())
        && Files.readAttributes(folder, BasicFileAttributes.class).creationTime().compareTo(since)
            < 0;
  }
}
