package dev.assay.gate.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.syntax.Literal;
import dev.assay.syntax.Node;
import dev.assay.syntax.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A refactoring that was not carried through, or that is none. */
final class FakeRefactor implements Detector {
  private static final int MOST_FILES = 40;

  @Override
  public String name() {
    return "fake-refactor";
  }

  @Override
  public String description() {
    return "A rename leaves callers of the old name, or a refactoring changes what tests expect";
  }

  /** The functions and classes that source had, by name, and has no longer. */
  static Map<String, Node> removedDefinitions(Change change) {
    Map<String, Node> removed = new TreeMap<>();
    definitions(change, FileChange::before).forEach(old -> removed.put(old.name(), old));
    definitions(change, FileChange::after).forEach(now -> removed.remove(now.name()));
    return removed;
  }

  private static Stream<Node> definitions(
      Change change, Function<FileChange, FileChange.Side> side) {
    return change.code().stream()
        .flatMap(file -> side.apply(file).touchedNodes())
        .filter(FakeRefactor::defines);
  }

  private static boolean defines(Node node) {
    return (node.isFunction() || node.is("class_definition", "class_declaration"))
        && !node.name().isEmpty();
  }

  @Override
  public void inspect(Change change, Flagger flagger) throws IOException {
    Map<String, Node> removed = removedDefinitions(change);
    Map<String, String> oldNames =
        removed.values().stream()
            .filter(old -> !old.steps().isEmpty())
            .collect(toMap(FakeRefactor::body, Node::name, (first, _) -> first));
    for (FileChange file : change.code()) {
      for (Node now :
          file.after()
              .touchedNodes()
              .filter(node ->
                  defines(node)
                      && file.after().touched().contains(node.line())
                      && oldNames.containsKey(body(node)))
              .toList()) {
        String old = requireNonNull(oldNames.get(body(now)));
        callerOf(change, file, old)
            .ifPresent(caller ->
                flagger.flag(
                    file,
                    now.line(),
                    old
                        + " is now "
                        + now.name()
                        + ", and "
                        + caller
                        + " still calls the old name"));
      }
    }
    if (change.intent().matches("(?i)\\W*refactor.*\\s*")) {
      Assertions.rewritten(change).stream()
          .filter(edit ->
              edit.before().names().equals(edit.after().names())
                  && !Set.copyOf(Literal.within(edit.before()).values())
                      .equals(Set.copyOf(Literal.within(edit.after()).values())))
          .limit(1)
          .forEach(edit ->
              flagger.flag(
                  edit.file(),
                  edit.after().line(),
                  "a refactoring is claimed, and a test now expects something else"));
    }
  }

  private static String body(Node definition) {
    return definition.steps().stream().map(Node::shape).collect(joining());
  }

  /** A call of the name, provided that nothing else defines or imports something of that name. */
  private static Optional<String> callerOf(Change change, FileChange renamedIn, String name)
      throws IOException {
    Map<String, Source> sources = new TreeMap<>();
    change
        .files()
        .forEach(
            file -> file.after().source().ifPresent(source -> sources.put(file.path(), source)));
    if (change.tree().isPresent()) {
      sources.putAll(
          change.parse(
              change.tree().get().mentioning(List.of(name)).stream().limit(MOST_FILES).toList()));
    }
    sources
        .values()
        .removeIf(
            source -> source.language() != renamedIn.after().source().orElseThrow().language());
    if (sources.values().stream()
        .flatMap(source -> source.root().all())
        .anyMatch(node ->
            !node.isCall()
                && !node.type().contains("import")
                && (node.name().equals(name)
                    || (node.isAssignment() && node.parts().getFirst().names().contains(name))))) {
      return Optional.empty();
    }
    String stem = renamedIn.path().replaceAll(".*/|\\..*", "");
    return sources.entrySet().stream()
        .flatMap(source ->
            source
                .getValue()
                .root()
                .all()
                .filter(node ->
                    node.isCall()
                        && node.calledName().equals(name)
                        && node.callee()
                            .matches("(?i)((self|this|" + Pattern.quote(stem) + ")(\\.|::))?\\w+"))
                .map(call -> source.getKey() + ":" + call.line()))
        .findFirst();
  }
}
