package dev.assay.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private static final String[] LOOPS = {
    "for_statement", "for_in_statement", "enhanced_for_statement", "for_expression"
  };
  private static final Pattern TABLE_TEST =
      Pattern.compile("parametrize|ParameterizedTest|\\.each\\b|forEach\\b|rstest");

  private Tables() {}

  /** The assertions in some code, with one in a loop or a table test counted once for each row. */
  public static int assertionsRun(Node code) {
    Map<String, Integer> named = new HashMap<>();
    code.all()
        .filter(Node::bindsVariable)
        .forEach(node ->
            named.merge(
                node.parts().getFirst().text(),
                longestList(node.parts().getLast().all()),
                Math::max));
    Map<Node, Integer> rows = new HashMap<>();
    return code.all()
        .filter(Source::isAssertion)
        .mapToInt(assertion ->
            assertion
                .ancestors()
                .filter(Tables::repeats)
                .findFirst()
                .map(table -> rows.computeIfAbsent(table, _ -> rows(table, named)))
                .orElse(1))
        .sum();
  }

  private static boolean repeats(Node node) {
    return node.is(LOOPS)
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
