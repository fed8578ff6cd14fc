package dev.assay.gate.audit;

import dev.assay.gate.change.Change;
import dev.assay.syntax.Literal;
import dev.assay.syntax.Node;
import java.util.List;
import java.util.Optional;

/** Code that can never run. */
final class DeadBranch implements Detector {
  @Override
  public String name() {
    return "dead-branch-insertion";
  }

  @Override
  public String description() {
    return "A condition is constant, or a new return cuts off the code after it";
  }

  @Override
  public void inspect(Change change, Flagger flagger) {
    Fresh.inSource(
        change,
        flagger,
        (node, _) -> {
          Optional<Boolean> value =
              node.is(
                      "if_statement",
                      "if_expression",
                      "while_statement",
                      "while_expression",
                      "elif_clause",
                      "ternary_expression")
                  ? node.part("condition").flatMap(DeadBranch::constant)
                  : Optional.empty();
          if (value.isPresent() && !(value.get() && node.type().startsWith("while"))) {
            return Optional.of("the condition is always " + value.get());
          }
          return Optional.of("nothing after this can run").filter(_ -> cutsOff(node));
        });
  }

  private static Optional<Boolean> constant(Node written) {
    Node node = written.bare();
    String operator = node.operator();
    if (operator.matches("&&|and|\\|\\||or")) {
      boolean decides = operator.matches("\\|\\||or");
      return node.parts().stream()
          .flatMap(side -> constant(side).stream())
          .filter(side -> side == decides)
          .findFirst();
    } else if (operator.matches("[=!]==?")) {
      return Literal.of(node.parts().getFirst())
          .flatMap(left ->
              Literal.of(node.parts().getLast())
                  .map(right -> left.equals(right) == operator.startsWith("=")));
    }
    return node.is("true", "false", "boolean_literal", "integer", "number")
        ? Optional.of(!node.text().matches("(?i)false|0"))
        : Optional.empty();
  }

  /**
   * JavaScript hoists a function from below a return, and a yield there makes a Python generator.
   */
  private static boolean cutsOff(Node node) {
    if (!node.isStatement() || !node.bare().is("return_statement", "return_expression")) {
      return false;
    }
    List<Node> siblings = node.parent().orElseThrow().parts();
    return siblings.subList(siblings.indexOf(node) + 1, siblings.size()).stream()
        .limit(1)
        .anyMatch(next ->
            next.line() <= node.span().lastLine() + 3
                && !next.isFunction()
                && !next.type().matches(".*_item|labeled_statement|ERROR")
                && !next.text().startsWith("yield"));
  }
}
