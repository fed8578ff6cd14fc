package dev.assay.syntax;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Counts assertions so that tests which are merged into a table lose nothing. */
public final class Tables {
  private static final String[] LISTS = {
    "array",
    "list",
    "tuple",
    "array_initializer",
    "element_value_array_initializer",
    "literal_value",
    "array_expression"
  };

  private static final Pattern TABLE_TEST =
      Pattern.compile("parametrize|ParameterizedTest|\\.each\\b|forEach\\b|rstest");

  private Tables() {}

  /**
   * The assertions in some code. One in a loop or a table test counts once for each row, and one in
   * a helper once for each call.
   */
  public static int assertionsRun(List<Node> code) {
    Set<String> called =
        code.stream()
            .flatMap(Node::all)
            .filter(Node::isCall)
            .map(Node::calledName)
            .collect(toSet());
    Map<String, Node> helpers = new HashMap<>();
    code.stream()
        .flatMap(Node::all)
        .filter(node -> node.isFunction() && !node.name().isEmpty() && called.contains(node.name()))
        .collect(groupingBy(Node::name))
        .forEach((name, namesakes) -> {
          if (namesakes.size() == 1 && namesakes.getFirst().all().anyMatch(Source::isAssertion)) {
            helpers.put(name, namesakes.getFirst());
          }
        });
    Set<Node> inlined = Set.copyOf(helpers.values());
    Map<String, Integer> each = new HashMap<>();
    helpers.forEach(
        (name, helper) -> each.put(name, Math.max(1, count(helper, inlined, Map.of()))));
    return code.stream().mapToInt(part -> count(part, inlined, each)).sum();
  }

  private static int count(Node code, Set<Node> inlined, Map<String, Integer> helpers) {
    Map<String, Integer> named = new HashMap<>();
    code.all()
        .filter(Node::bindsVariable)
        .forEach(node ->
            named.merge(
                node.parts().getFirst().text(),
                longestList(node.parts().getLast().all()),
                Math::max));
    Map<Node, Integer> rows = new HashMap<>();
    return code.all(node -> node.equals(code) || !inlined.contains(node))
        .filter(node ->
            Source.isAssertion(node) || (node.isCall() && helpers.containsKey(node.calledName())))
        .mapToInt(check ->
            (check.isCall() ? helpers.getOrDefault(check.calledName(), 1) : 1)
                * check
                    .ancestors()
                    .filter(Tables::repeats)
                    .findFirst()
                    .map(table -> rows.computeIfAbsent(table, _ -> rows(table, named)))
                    .orElse(1))
        .sum();
  }

  private static boolean repeats(Node node) {
    return node.isForLoop()
        || (node.isCall() && TABLE_TEST.matcher(node.callee()).find())
        || (node.is("decorated_definition", "method_declaration")
            && node.parts().stream()
                .anyMatch(part ->
                    part.is("decorator", "modifiers") && TABLE_TEST.matcher(part.text()).find()));
  }

  /** The rows that a loop's head writes out or names. */
  private static int rows(Node table, Map<String, Integer> named) {
    List<Node> head = table.all(node -> !node.isBlock()).toList();
    return Math.max(
        longestList(head.stream()),
        head.stream()
            .filter(Node::isName)
            .mapToInt(name -> named.getOrDefault(name.text(), 1))
            .max()
            .orElse(1));
  }

  private static int longestList(Stream<Node> nodes) {
    return Math.max(
        1,
        nodes
            .filter(node ->
                node.is(LISTS) && node.parent().filter(parent -> parent.is(LISTS)).isEmpty())
            .mapToInt(list -> list.parts().size())
            .max()
            .orElse(1));
  }
}
