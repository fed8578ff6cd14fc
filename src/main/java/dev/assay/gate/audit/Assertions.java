package dev.assay.gate.audit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.syntax.Literal;
import dev.assay.syntax.Node;
import dev.assay.syntax.Source;
import dev.assay.workspace.Diff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Pairs the assertions that a change took out with those that it put in their place. */
final class Assertions {
  /** Two whole assertions that call the same thing. */
  record Rewritten(FileChange file, Node before, Node after) {}

  private static final int NEAR = 8;

  private Assertions() {}

  /** The whole assertions on the lines that only this side has. */
  static List<Node> of(FileChange.Side side) {
    return side.testNodes()
        .filter(Source::isAssertion)
        .map(Source::statementOf)
        .filter(side::touches)
        .distinct()
        .toList();
  }

  static List<Rewritten> rewritten(Change change) {
    List<Rewritten> pairs = new ArrayList<>();
    for (FileChange file : change.judges()) {
      List<Node> before = of(file.before());
      List<Node> after = of(file.after());
      Map<Integer, Integer> places = places(file);
      Map<Integer, List<Node>> gained =
          only(after, before).stream().collect(groupingBy(Node::line));
      for (Node old : only(before, after)) {
        int place = places.getOrDefault(old.line(), old.line());
        Set<String> subject = subject(old);
        IntStream.rangeClosed(place - NEAR, place + NEAR)
            .boxed()
            .flatMap(line -> gained.getOrDefault(line, List.of()).stream())
            .filter(now ->
                now.names().containsAll(subject)
                    || now.text().matches("(?i)\\S*(assert|expect)\\S*[ (]true\\).*|assert True"))
            .max(
                Comparator.comparingLong(
                    now -> words(now).filter(words(old).collect(toSet())::contains).count()))
            .ifPresent(now -> pairs.add(new Rewritten(file, old, now)));
      }
    }
    return pairs;
  }

  private static Stream<String> words(Node assertion) {
    return assertion
        .all()
        .filter(node -> node.isName() || Literal.of(node).isPresent())
        .map(Node::text)
        .distinct();
  }

  /** For each old line, the new one that is as far into the block that replaced it. */
  private static Map<Integer, Integer> places(FileChange file) {
    Map<Integer, Integer> places = new HashMap<>();
    int into = 0;
    for (Diff.Line line : file.diff().lines()) {
      if (line.kind() != Diff.Kind.ADDED) {
        places.put(line.before(), line.after() + (line.kind() == Diff.Kind.REMOVED ? into : 0));
      }
      into = line.kind() == Diff.Kind.REMOVED ? into + 1 : 0;
    }
    return places;
  }

  private static List<Node> only(List<Node> these, List<Node> notThose) {
    Set<String> shapes = notThose.stream().map(Node::shape).collect(toSet());
    return these.stream().filter(node -> !shapes.contains(node.shape())).toList();
  }

  /** What an assertion is about: the first name in it that is not the framework's. */
  private static Set<String> subject(Node assertion) {
    return assertion
        .all()
        .filter(Node::isName)
        .map(Node::text)
        .filter(name ->
            !name.matches(
                "(?i)self|t|assert\\w*|expect\\w*|require|want|\\w*equal\\w*|to\\w*|pytest"))
        .limit(1)
        .collect(toSet());
  }
}
