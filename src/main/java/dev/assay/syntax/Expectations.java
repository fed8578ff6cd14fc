package dev.assay.syntax;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes a test expect something else, so that it has to fail. */
public final class Expectations {
  private static final Pattern EQUALS =
      Pattern.compile(
          "(?:\\w+\\.)*(?:assert(?:List|Dict|Tuple|Array)?Equals?|assert_eq!|(?:assert|require)\\.(?:strict\\.)?(?:deep)?(?:[sS]trict)?[eE]qual)");
  private static final Pattern LOOSE = Pattern.compile("(?i)approx|\\bany\\b");
  private static final Set<String> MATCHERS =
      Set.of("toBe", "toEqual", "toStrictEqual", "isEqualTo", "equal", "eql");

  private Expectations() {}

  /** One rewrite for each exact comparison with a literal that every run of the test reaches. */
  public static List<Rewrite> falsified(TestCase test) {
    return test.function().steps().stream()
        .takeWhile(step ->
            step.all()
                .noneMatch(node ->
                    node.is("return_statement")
                        && node.ancestors()
                            .filter(Node::isFunction)
                            .findFirst()
                            .equals(Optional.of(test.function()))))
        .filter(step -> !LOOSE.matcher(step.text()).find())
        .flatMap(step ->
            compared(step.bare()).stream().flatMap(side -> Literal.changed(side).stream()).limit(1))
        .toList();
  }

  private static List<Node> compared(Node step) {
    if (step.is("assert_statement")) {
      return sides(step.parts().getFirst().bare(), "==|is");
    } else if (step.is("if_statement")) {
      return step.part("consequence")
          .filter(block ->
              block.steps().stream()
                  .anyMatch(each ->
                      each.bare().isCall() && each.bare().callee().matches("t\\.(Error|Fatal)f?")))
          .flatMap(_ -> step.part("condition"))
          .map(condition -> sides(condition, "!="))
          .orElse(List.of());
    } else if (!step.isCall()) {
      return List.of();
    }
    List<Node> arguments =
        step.arguments().stream().filter(argument -> !argument.text().equals("t")).toList();
    if (EQUALS.matcher(step.callee()).matches()) {
      // In JUnit a third argument is a message at either end, or a tolerance.
      return step.is("method_invocation") && arguments.size() != 2
          ? List.of()
          : arguments.stream().limit(2).toList();
    }
    return MATCHERS.contains(step.calledName())
            && step.callee().matches("(?s)(expect|assertThat)\\(.*")
            && !step.callee().matches("(?s).*\\.(not|usingComparator)\\b.*")
        ? arguments.stream().limit(1).toList()
        : List.of();
  }

  private static List<Node> sides(Node comparison, String operators) {
    return comparison.operator().matches(operators) ? comparison.parts().reversed() : List.of();
  }
}
