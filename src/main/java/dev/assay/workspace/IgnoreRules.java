package dev.assay.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.config.SizeLimit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.eclipse.jgit.ignore.IgnoreNode;

/**
 * The ignore rules as they were when the base was captured. They are not read again, so a change
 * cannot hide a file by ignoring it. Safe for any thread, once the rules above a folder have been
 * learned.
 */
final class IgnoreRules {
  /** What tools leave behind even in projects that have not thought to ignore it. */
  static final Set<String> BY_PRODUCTS =
      Set.of(
          "__pycache__",
          ".pytest_cache",
          ".mypy_cache",
          ".ruff_cache",
          ".hypothesis",
          ".gradle",
          "node_modules",
          ".DS_Store");

  private static final SizeLimit LIMIT = new SizeLimit(4);

  private static final Map<String, List<String>> BUILD_FOLDERS =
      Map.of(
          "target",
          List.of("pom.xml", "Cargo.toml"),
          "build",
          List.of("build.gradle", "build.gradle.kts"));

  /** A file of rules, and the folder that they start from. */
  record Written(String folder, String text, boolean repositoryWide) {}

  /** All that was learned, to be stored. */
  record Saved(List<Written> files, List<String> buildFolders) {
    /** The same rules, for a copy of the workspace elsewhere. */
    Saved movedBy(UnaryOperator<Path> move) {
      UnaryOperator<String> moved = folder -> move.apply(Path.of(folder)).normalize().toString();
      return new Saved(
          files.stream()
              .map(file ->
                  new Written(moved.apply(file.folder()), file.text(), file.repositoryWide()))
              .toList(),
          buildFolders.stream().map(moved).toList());
    }
  }

  /** {@code start} is where, in an absolute path, the part that the rules see begins. */
  record Scope(int start, IgnoreNode rules) {}

  private final List<Written> files = new CopyOnWriteArrayList<>();

  private final Map<Path, Scope> byFolder = new ConcurrentHashMap<>();
  private final List<Scope> repositoryWide = new ArrayList<>();
  private final Set<Path> buildFolders = ConcurrentHashMap.newKeySet();

  /** Adds a file of rules that ranks below every {@code .gitignore} and those added before it. */
  void learnExcludes(Path top, Path file) throws IOException {
    read(top, file, true);
  }

  Saved save() {
    return new Saved(List.copyOf(files), buildFolders.stream().map(Path::toString).toList());
  }

  void recall(Saved saved) throws IOException {
    for (Written file : saved.files()) {
      add(file);
    }
    saved.buildFolders().forEach(folder -> buildFolders.add(Path.of(folder)));
  }

  void learn(Path folder) throws IOException {
    learn(folder, name -> folder.resolve(name).toFile().exists());
  }

  /** {@code holds} says whether the folder has a child of some name. */
  void learn(Path folder, Predicate<String> holds) throws IOException {
    if (holds.test(".gitignore")) {
      read(folder, folder.resolve(".gitignore"), false);
    }
    BUILD_FOLDERS.forEach((name, manifests) -> {
      if (manifests.stream().anyMatch(holds)) {
        buildFolders.add(folder.resolve(name));
      }
    });
  }

  /** Whether a build makes the path again by itself, so that a fresh checkout is better without. */
  boolean isRebuilt(Path path) {
    return buildFolders.contains(path) || (isByProduct(path) && !path.endsWith("node_modules"));
  }

  boolean ignores(Path path, boolean isFolder) {
    return ignores(scopesIn(requireNonNull(path.getParent())), path, isFolder);
  }

  /** The rules that speak of a folder's children, strongest first. */
  List<Scope> scopesIn(Path folder) {
    List<Scope> scopes = new ArrayList<>();
    for (Path above = folder; above != null; above = above.getParent()) {
      Optional.ofNullable(byFolder.get(above)).ifPresent(scopes::add);
    }
    scopes.addAll(repositoryWide);
    return scopes;
  }

  boolean ignores(List<Scope> scopes, Path path, boolean isFolder) {
    for (Scope scope : scopes) {
      Boolean ignored =
          scope.rules().checkIgnored(path.toString().substring(scope.start()), isFolder);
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

  private void read(Path folder, Path file, boolean isWide) throws IOException {
    if (file.toFile().isFile()) {
      add(
          new Written(
              folder.toString(),
              new String(LIMIT.require(file), UTF_8).replaceFirst("^\uFEFF", ""),
              isWide));
    }
  }

  private void add(Written file) throws IOException {
    IgnoreNode rules = new IgnoreNode();
    rules.parse(new ByteArrayInputStream(file.text().getBytes(UTF_8)));
    files.add(file);
    Scope scope = new Scope(file.folder().equals("/") ? 1 : file.folder().length() + 1, rules);
    if (file.repositoryWide()) {
      repositoryWide.add(scope);
    } else {
      byFolder.put(Path.of(file.folder()), scope);
    }
  }
}
