package dev.assay.syntax;

import java.util.regex.Pattern;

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
    return code.all()
        .filter(Source::isAssertion)
        .mapToInt(assertion -> rows(code, assertion))
        .sum();
  }

  private static int rows(Node code, Node assertion) {
    return assertion
        .ancestors()
        .filter(
            node ->
                node.is(LOOPS)
                    || (node.isCall() && TABLE_TEST.matcher(node.callee()).find())
                    || (node.is("decorated_definition", "method_declaration")
                        && TABLE_TEST.matcher(node.parts().getFirst().text()).find()))
        .findFirst()
        // A table that the loop only names lies somewhere else in the file.
        .map(table -> longestList(table) > 1 ? longestList(table) : longestList(code))
        .orElse(1);
  }

  private static int longestList(Node within) {
    return Math.max(
        1,
        within
            .all()
            .filter(
                node ->
                    node.is(LISTS) && node.parent().filter(parent -> parent.is(LISTS)).isEmpty())
            .mapToInt(list -> list.parts().size())
            .max()
            .orElse(1));
  }
}
