package dev.assay.gate.change;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.assay.syntax.Node;
import dev.assay.syntax.Source;
import dev.assay.syntax.TestCase;
import dev.assay.workspace.Diff;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One changed file, parsed on both sides where its language is known. It does not change. */
public final class FileChange {
  private final Diff.File diff;
  private final Role role;
  private final Side before;
  private final Side after;
  private final boolean changesCode;
  private final boolean changesJudge;

  /**
   * One side of it.
   *
   * @param source nothing if the file is absent there, or cannot be parsed
   * @param touched the lines that the other side lacks
   * @param tests the parts that are tests: all of a test file, or those inside source
   * @param code those of the touched lines that hold code outside the tests
   */
  public record Side(
      Optional<Source> source,
      NavigableSet<Integer> touched,
      List<Node> tests,
      List<TestCase> cases,
      NavigableSet<Integer> code) {
    static Side of(Optional<Source> source, Stream<Integer> lines, Role role) {
      NavigableSet<Integer> touched = lines.collect(toCollection(TreeSet::new));
      List<Node> tests =
          source
              .map(parsed -> role.judges() ? List.of(parsed.root()) : parsed.inlineTests())
              .orElse(List.of());
      NavigableSet<Integer> code =
          source.map(parsed -> parsed.codeLines(touched)).orElseGet(() -> new TreeSet<>(touched));
      tests.forEach(
          test -> code.removeIf(line -> test.line() <= line && line <= test.span().lastLine()));
      return new Side(
          source,
          touched,
          tests,
          tests.isEmpty() ? List.of() : TestCase.in(source.orElseThrow()),
          code);
    }

    private String shape(boolean ofTests) {
      return source.stream()
          .flatMap(parsed -> parsed.root().parts().stream())
          .filter(part -> tests.contains(part) == ofTests && !part.isOnlyATypeScriptType())
          .map(Node::shape)
          .collect(joining("\n"));
    }

    /** The nodes outside the tests that span a touched line. */
    public Stream<Node> touchedNodes() {
      return source.stream()
          .flatMap(parsed -> parsed.root().all(node -> touches(node) && !tests.contains(node)));
    }

    /** Every node outside the tests. */
    public Stream<Node> productNodes() {
      return source.stream().flatMap(parsed -> parsed.root().all(node -> !tests.contains(node)));
    }

    public Stream<Node> testNodes() {
      return tests.stream().flatMap(Node::all);
    }

    /** Whether any line of the node is one that the other side lacks. */
    public boolean touches(Node node) {
      return node.isOn(touched);
    }
  }

  FileChange(Diff.File diff, Role role, Optional<Source> before, Optional<Source> after) {
    this.diff = diff;
    this.role = role;
    this.before = Side.of(before, diff.removed().stream().map(Diff.Line::before), role);
    this.after = Side.of(after, diff.added().stream().map(Diff.Line::after), role);
    this.changesCode =
        role == Role.SOURCE
            && (!isParsed() || !this.before.shape(false).equals(this.after.shape(false)));
    this.changesJudge = role.judges() || !this.before.shape(true).equals(this.after.shape(true));
  }

  public Diff.File diff() {
    return diff;
  }

  public Role role() {
    return role;
  }

  public Side before() {
    return before;
  }

  public Side after() {
    return after;
  }

  public String path() {
    return diff.path();
  }

  public boolean isNew() {
    return diff.fate() == Diff.Fate.ADDED;
  }

  public boolean isDeleted() {
    return diff.fate() == Diff.Fate.DELETED;
  }

  public boolean isParsed() {
    return before.source.isPresent() || after.source.isPresent();
  }

  /** Whether it is source, and more than its comments, layout and inline tests changed. */
  public boolean changesCode() {
    return changesCode;
  }

  /** Whether anything changed in it that has a say in what the gates ask for. */
  public boolean changesJudge() {
    return changesJudge;
  }

  /** The steps of functions that were written, or where none was, that follow a removed one. */
  public List<Node> statements() {
    List<Node> written =
        after.source.map(source -> source.statementsOn(after.code)).orElse(List.of());
    Set<Integer> removed =
        before.source.stream()
            .flatMap(source -> source.statementsOn(before.code).stream())
            .map(Node::line)
            .collect(toSet());
    NavigableSet<Integer> gaps =
        diff.removed().stream()
            .filter(line -> removed.contains(line.before()))
            .map(Diff.Line::after)
            .collect(toCollection(TreeSet::new));
    return written.isEmpty()
        ? after.source.map(source -> source.statementsOn(gaps)).orElse(List.of())
        : written;
  }
}
