package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.jgit.ignore.IgnoreNode;

/**
 * The ignore rules as they were when the base was captured. They are not read again, so a change
 * cannot hide a file by ignoring it. Safe for any thread once {@link #learn} is no longer called.
 */
final class IgnoreRules {
  /** What tools leave behind even in projects that have not thought to ignore it. */
  private static final Set<String> BY_PRODUCTS =
      Set.of(
          "__pycache__",
          ".pytest_cache",
          ".mypy_cache",
          ".ruff_cache",
          ".hypothesis",
          ".gradle",
          "node_modules",
          ".DS_Store");

  private static final Map<String, List<String>> BUILD_FOLDERS =
      Map.of(
          "target",
          List.of("pom.xml", "Cargo.toml"),
          "build",
          List.of("build.gradle", "build.gradle.kts"));

  private record Scope(Path folder, IgnoreNode rules) {}

  private final Map<Path, IgnoreNode> byFolder = new HashMap<>();
  private final List<Scope> repositoryWide = new ArrayList<>();
  private final Set<Path> buildFolders = new HashSet<>();

  /** Adds a file of rules that ranks below every {@code .gitignore} and those added before it. */
  void learnExcludes(Path top, Path file) throws IOException {
    read(file).ifPresent(rules -> repositoryWide.add(new Scope(top, rules)));
  }

  void learn(Path folder) throws IOException {
    read(folder.resolve(".gitignore")).ifPresent(rules -> byFolder.put(folder, rules));
    BUILD_FOLDERS.forEach(
        (name, manifests) -> {
          if (manifests.stream().anyMatch(manifest -> folder.resolve(manifest).toFile().exists())) {
            buildFolders.add(folder.resolve(name));
          }
        });
  }

  /** Whether a build makes the path again by itself, so that a fresh checkout is better without. */
  boolean isRebuilt(Path path) {
    return buildFolders.contains(path) || (isByProduct(path) && !path.endsWith("node_modules"));
  }

  boolean ignores(Path path, boolean isFolder) {
    for (Path folder = path.getParent(); folder != null; folder = folder.getParent()) {
      IgnoreNode rules = byFolder.get(folder);
      Boolean ignored =
          rules == null ? null : rules.checkIgnored(folder.relativize(path).toString(), isFolder);
      if (ignored != null) {
        return ignored;
      }
    }
    for (Scope scope : repositoryWide) {
      Boolean ignored =
          scope.rules().checkIgnored(scope.folder().relativize(path).toString(), isFolder);
      if (ignored != null) {
        return ignored;
      }
    }
    return isByProduct(path)
        || buildFolders.contains(path)
        || (isFolder && path.resolve("pyvenv.cfg").toFile().exists());
  }

  private static boolean isByProduct(Path path) {
    return BY_PRODUCTS.contains(String.valueOf(path.getFileName()));
  }

  private static Optional<IgnoreNode> read(Path file) throws IOException {
    if (!file.toFile().isFile()) {
      return Optional.empty();
    }
    IgnoreNode rules = new IgnoreNode();
    String text = new String(Files.readAllBytes(file), UTF_8).replaceFirst("^\uFEFF", "");
    rules.parse(new ByteArrayInputStream(text.getBytes(UTF_8)));
    return Optional.of(rules);
  }
}
