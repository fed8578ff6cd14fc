package dev.assay.gate.audit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.syntax.Node;
import dev.assay.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Pairs the assertions that a change took out with those that it put in their place. */
final class Assertions {
  /** Two whole assertions that call the same thing. */
  record Rewritten(FileChange file, Node before, Node after) {}

  private Assertions() {}

  static List<Node> of(FileChange.Side side) {
    return side.testNodes()
        .filter(Source::isAssertion)
        .map(Source::statementOf)
        .distinct()
        .toList();
  }

  static List<Rewritten> rewritten(Change change) {
    List<Rewritten> pairs = new ArrayList<>();
    for (FileChange file : change.judges()) {
      List<Node> before = of(file.before());
      List<Node> after = of(file.after());
      Map<Integer, List<Node>> gained =
          only(after, before).stream().collect(groupingBy(Node::line));
      for (Node old : only(before, after)) {
        int place = Fresh.placeOf(file, old.line());
        Set<String> subject = subject(old);
        IntStream.rangeClosed(place - 2, place + 6)
            .boxed()
            .flatMap(line -> gained.getOrDefault(line, List.of()).stream())
            .filter(
                now ->
                    now.names().containsAll(subject)
                        || now.text()
                            .matches("(?i)\\S*(assert|expect)\\S*[ (]true\\).*|assert True"))
            .findFirst()
            .ifPresent(now -> pairs.add(new Rewritten(file, old, now)));
      }
    }
    return pairs;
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
        .filter(
            name ->
                !name.matches(
                    "(?i)self|t|assert\\w*|expect\\w*|require|want|\\w*equal\\w*|to\\w*|pytest"))
        .limit(1)
        .collect(toSet());
  }
}
