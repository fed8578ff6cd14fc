package dev.assay.gate;

import static java.util.stream.Collectors.toSet;

import dev.assay.syntax.Node;
import dev.assay.syntax.Source;
import dev.assay.workspace.Diff;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One changed file, parsed on both sides where its language is known.
 *
 * @param before nothing also for a new file
 * @param after nothing also for a deleted file
 */
record FileChange(Diff.File diff, Role role, Optional<Source> before, Optional<Source> after) {
  String path() {
    return diff.path();
  }

  boolean isDeleted() {
    return diff.fate() == Diff.Fate.DELETED;
  }

  /** Whether it is source, and more than its comments and layout changed. */
  boolean changesCode() {
    boolean parsed = before.isPresent() || after.isPresent();
    return role == Role.SOURCE && (!parsed || !shape(before).equals(shape(after)));
  }

  private static String shape(Optional<Source> source) {
    return source.map(parsed -> parsed.root().shape()).orElse("");
  }

  Set<Integer> addedCode() {
    return code(diff.added().stream().map(Diff.Line::after), after);
  }

  Set<Integer> removedCode() {
    return code(diff.removed().stream().map(Diff.Line::before), before);
  }

  private static Set<Integer> code(Stream<Integer> lines, Optional<Source> source) {
    Set<Integer> code = lines.collect(Collectors.toCollection(TreeSet::new));
    source.ifPresent(parsed -> code.retainAll(parsed.codeLines()));
    return code;
  }

  /** The steps of functions that were written, or where none was, that follow a removed one. */
  List<Node> statements() {
    List<Node> written = after.map(source -> source.statementsOn(addedCode())).orElse(List.of());
    Set<Integer> removed =
        before.stream()
            .flatMap(source -> source.statementsOn(removedCode()).stream())
            .map(Node::line)
            .collect(toSet());
    Set<Integer> gaps =
        diff.removed().stream()
            .filter(line -> removed.contains(line.before()))
            .map(Diff.Line::after)
            .collect(toSet());
    return written.isEmpty()
        ? after.map(source -> source.statementsOn(gaps)).orElse(List.of())
        : written;
  }
}
