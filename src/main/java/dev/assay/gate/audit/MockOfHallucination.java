package dev.assay.gate.audit;

import static java.util.stream.Collectors.joining;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.Role;
import dev.assay.syntax.Literal;
import dev.assay.syntax.Node;
import dev.assay.workspace.Tree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A test that mocks what the project does not have. It needs the project's files to tell. */
final class MockOfHallucination implements Detector {
  private static final Pattern NODE_BUILT_IN =
      Pattern.compile(
          "node:.*|(assert|buffer|child_process|cluster|console|crypto|dgram|dns|events|fs|http2?|https|module|net|os|path|perf_hooks|process|querystring|readline|stream|timers|tls|tty|url|util|v8|vm|worker_threads|zlib)(/.*)?");
  private static final Pattern MOCKS =
      Pattern.compile(
          "\\w*[mM]ock\\w*|module|patch|object|setattr|spy|spyOn|method|stub|On|expect_\\w+");
  private static final Pattern PYTHON_BUILT_IN = Pattern.compile("open|print|input|__\\w+__");

  @Override
  public String name() {
    return "mock-of-hallucination";
  }

  @Override
  public String description() {
    return "A test mocks a module, class or function that does not exist";
  }

  @Override
  public void inspect(Change change, Flagger flagger) throws IOException {
    for (FileChange file : change.tree().isEmpty() ? List.<FileChange>of() : change.judges()) {
      for (Node call :
          file.after()
              .testNodes()
              .filter(node ->
                  node.isCall()
                      && file.after().touched().contains(node.line())
                      && MOCKS.matcher(node.calledName()).matches())
              .toList()) {
        missing(change, file, call)
            .ifPresent(what ->
                flagger.flag(
                    file,
                    call.line(),
                    "the test mocks " + what + ", which the project does not have"));
      }
    }
  }

  private static Optional<String> missing(Change change, FileChange file, Node call)
      throws IOException {
    Tree tree = change.tree().orElseThrow();
    String callee = call.callee();
    List<Node> arguments = call.arguments();
    String first =
        arguments.stream()
            .limit(1)
            .flatMap(argument -> Literal.of(argument).stream())
            .map(Literal::value)
            .collect(joining());
    String second =
        arguments.stream()
            .skip(1)
            .limit(1)
            .flatMap(argument -> Literal.of(argument).stream())
            .map(Literal::value)
            .collect(joining());
    if (!first.isEmpty()
        && callee.matches(
            "(jest|vi)\\.(do)?[mM]ock|(t\\.)?mock\\.module|jest\\.unstable_mockModule")) {
      return hasModule(tree, file.path(), first) ? Optional.empty() : Optional.of(first);
    } else if (first.matches("\\w+(\\.\\w+)+")
        && callee.matches("(\\w+\\.)*patch|monkeypatch\\.setattr")) {
      return hasAttribute(tree, first) ? Optional.empty() : Optional.of(first);
    } else if (second.matches("\\w+")
        && callee.matches(
            "(jest|vi)\\.spyOn|(t\\.)?mock\\.method|sinon\\.stub|(\\w+\\.)*patch\\.object|monkeypatch\\.setattr")
        && isOwn(tree, file, arguments.getFirst().text())) {
      return unknown(change, second);
    } else if (first.matches("[A-Z]\\w*")
        && file.path().endsWith(".go")
        && call.calledName().equals("On")) {
      return unknown(change, first);
    } else if (file.path().endsWith(".rs") && call.calledName().matches("expect_(?!err$)\\w+")) {
      String method = call.calledName().substring("expect_".length());
      return tree.mentioning(List.of("fn " + method, "fn " + call.calledName())).isEmpty()
          ? Optional.of(method)
          : Optional.empty();
    } else if (callee.matches("(Mockito\\.)?(mock|spy)")
        && arguments.size() == 1
        && arguments.getFirst().text().matches("\\w+\\.class")) {
      String type = arguments.getFirst().text().replace(".class", "");
      boolean isImported =
          Pattern.compile(
                  "import (?!static).*\\.(\\*|" + type + ");|(class|interface) " + type + "\\b")
              .matcher(file.after().source().orElseThrow().text())
              .find();
      return isImported
              || type.matches(
                  "Runnable|Object|Thread|Process|Iterable|AutoCloseable|ClassLoader|Appendable|\\w*(Exception|Error)")
          ? Optional.empty()
          : unknown(change, type);
    }
    return Optional.empty();
  }

  private static Optional<String> unknown(Change change, String word) throws IOException {
    return change.tree().orElseThrow().mentioning(List.of(word)).stream()
            .anyMatch(path -> change.roles().of(path) == Role.SOURCE)
        ? Optional.empty()
        : Optional.of(word);
  }

  /** Whether the test imports the name from the project itself. */
  private static boolean isOwn(Tree tree, FileChange file, String name) throws IOException {
    NavigableSet<String> paths = tree.paths();
    return file.after()
        .testNodes()
        .filter(node -> node.isImport() && node.names().contains(name))
        .anyMatch(statement ->
            statement.text().matches("(?s).*['\"]\\..*")
                || (file.path().endsWith(".py")
                    && !modules(paths, statement.text().replaceFirst("(?s)\\w+\\s+(\\w*).*", "$1"))
                        .isEmpty()));
  }

  private static boolean hasModule(Tree tree, String from, String specifier) throws IOException {
    if (specifier.startsWith(".")) {
      String stem =
          Path.of(from)
              .resolveSibling(specifier)
              .normalize()
              .toString()
              .replaceFirst("\\.[cm]?jsx?$", "");
      return stem.isEmpty()
          || tree.paths().tailSet(stem).stream()
              .takeWhile(path -> path.startsWith(stem))
              .anyMatch(path ->
                  path.length() == stem.length() || "./".indexOf(path.charAt(stem.length())) >= 0);
    }
    String name = specifier.replaceFirst("^((?:@[^/]+/)?[^/]+).*", "$1");
    // An alias such as @/lib is the bundler's business.
    return NODE_BUILT_IN.matcher(specifier).matches()
        || specifier.matches("(@/|[~#$]).*")
        || tree.paths().stream().anyMatch(path -> ("/" + path).contains("/" + name + "/"))
        || tree.mentioning(List.of(name)).stream()
            .anyMatch(path -> path.matches(".*(\\.json|\\.lock|\\.yaml|\\.config\\.\\w+)"));
  }

  /** The longest start of the name that is a module of the project has to mention the next part. */
  private static boolean hasAttribute(Tree tree, String dotted) throws IOException {
    List<String> parts = List.of(dotted.split("\\.", -1));
    for (int length = parts.size(); length > 0; length--) {
      List<String> files = modules(tree.paths(), String.join("/", parts.subList(0, length)));
      if (!files.isEmpty()) {
        return length == parts.size()
            || PYTHON_BUILT_IN.matcher(parts.get(length)).matches()
            || !Collections.disjoint(
                files, tree.mentioning(List.of(parts.get(length), "import *", "__getattr__")));
      }
    }
    return true;
  }

  private static List<String> modules(Set<String> paths, String name) {
    return Stream.of("", "src/", "lib/")
        .flatMap(top -> Stream.of(top + name + ".py", top + name + "/__init__.py"))
        .filter(paths::contains)
        .toList();
  }
}
