package dev.assay.syntax;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Small changes to code that still build, and that a good test notices. */
public final class Mutants {
  private static final Map<String, String> OPERATORS =
      Map.ofEntries(
          Map.entry("+", "-"),
          Map.entry("-", "+"),
          Map.entry("*", "+"),
          Map.entry("/", "*"),
          Map.entry("%", "*"),
          Map.entry("==", "!="),
          Map.entry("!=", "=="),
          Map.entry("===", "!=="),
          Map.entry("!==", "==="),
          Map.entry("<", ">="),
          Map.entry(">", "<="),
          Map.entry("<=", ">"),
          Map.entry(">=", "<"),
          Map.entry("&&", "||"),
          Map.entry("||", "&&"),
          Map.entry("and", "or"),
          Map.entry("or", "and"),
          Map.entry("is", "is not"),
          Map.entry("is not", "is"),
          Map.entry("in", "not in"),
          Map.entry("not in", "in"));
  private static final Map<String, String> CALLS =
      Map.of(
          "min", "max", "max", "min", "floor", "ceil", "ceil", "floor", "any", "all", "all", "any",
          "some", "every", "every", "some");
  private static final Pattern NUMERIC_TYPE =
      Pattern.compile("u?int\\d*|long|double|[iu](\\d+|size)|float\\d+");

  private Mutants() {}

  /** The mutants within a piece of code, in the order of the text. */
  public static List<Rewrite> within(Language language, Node code) {
    return code.all()
        .filter(node -> node.ancestors().noneMatch(Mutants::isNoBehaviour))
        .flatMap(node ->
            node.is("raise_statement", "throw_statement")
                ? ofThrow(language, node)
                : of(language, node).stream())
        .toList();
  }

  /** Another kind of error, and another message. */
  private static Stream<Rewrite> ofThrow(Language language, Node statement) {
    Stream<Rewrite> kind =
        statement.parts().stream()
            .limit(1)
            .filter(error ->
                (error.isCall() && language != Language.JAVA)
                    || error.is("new_expression", "object_creation_expression"))
            .map(error ->
                new Rewrite(
                    error.parts().getFirst(),
                    language == Language.JAVA
                        ? "java.lang.IllegalMonitorStateException"
                        : language == Language.PYTHON ? "BufferError" : "EvalError"));
    return Stream.concat(
        kind,
        statement
            .all()
            .filter(Literal::isString)
            .limit(1)
            .map(message -> new Rewrite(message, "\"~\"")));
  }

  /** What is inside these is rarely what a test is for. */
  private static boolean isNoBehaviour(Node node) {
    return node.isComment()
        || node.isImport()
        || node.type().endsWith("annotation")
        || node.is(
            "throw_statement",
            "raise_statement",
            "decorator",
            "type",
            "attribute_item",
            "macro_invocation");
  }

  private static Optional<Rewrite> of(Language language, Node node) {
    if (OPERATORS.containsKey(node.operator())
        && !(node.operator().equals("+") && node.all().anyMatch(Literal::isString))) {
      return Optional.of(
          new Rewrite(
              node,
              node.parts().getFirst().text()
                  + " "
                  + OPERATORS.get(node.operator())
                  + " "
                  + node.parts().getLast().text()));
    } else if (node.isCall() && CALLS.containsKey(node.calledName())) {
      return node.all()
          .filter(name ->
              name.isName() && name.span().end() == node.span().start() + node.callee().length())
          .findFirst()
          .map(name -> new Rewrite(name, requireNonNull(CALLS.get(node.calledName()))));
    } else if (isLinkOfAChain(node)) {
      return Optional.of(new Rewrite(node, node.parts().getFirst().parts().getFirst().text()));
    } else if (Literal.isNumber(node)
        || Literal.isString(node)
        || (node.children().isEmpty() && node.is("true", "false"))) {
      return Literal.changed(node);
    } else if (language == Language.GO && isReturnedSentinel(node)) {
      // It reads the same, and is another error.
      return Optional.of(new Rewrite(node, "struct{ error }{" + node.text() + "}"));
    } else if (node.is("if_statement", "if_expression")) {
      return node.part("condition")
          .map(Node::bare)
          .filter(
              condition -> condition.operator().isEmpty() && !condition.type().startsWith("let_"))
          .map(condition ->
              new Rewrite(
                  condition,
                  (language == Language.PYTHON ? "not (" : "!(") + condition.text() + ")"));
    } else if (node.is("expression_statement")
        && node.isStatement()
        && (node.bare().isCall() || node.bare().part("left").filter(Node::isMember).isPresent())) {
      return Optional.of(new Rewrite(node, language == Language.PYTHON ? "pass" : "{}"));
    }
    return returned(language, node)
        .filter(value -> Literal.of(value).isEmpty())
        .map(value -> new Rewrite(value, "(" + value.text() + ") + 1"));
  }

  /** As {@code trim()} is in {@code name.trim().toLowerCase()}, which works without it. */
  private static boolean isLinkOfAChain(Node node) {
    return node.isCall()
        && node.arguments().isEmpty()
        && node.parts().getFirst().is("attribute", "member_expression")
        && node.parent().filter(Node::isMember).isPresent();
  }

  private static boolean isReturnedSentinel(Node node) {
    return node.is("identifier", "selector_expression")
        && node.text().matches("(\\w+\\.)?[Ee]rr[A-Z]\\w*")
        && node.ancestors().skip(1).limit(1).anyMatch(above -> above.is("return_statement"));
  }

  /** The value that the node returns, if one more than it would still build. */
  private static Optional<Node> returned(Language language, Node node) {
    Optional<Node> value =
        node.is("return_statement", "return_expression") && node.parts().size() == 1
            ? Optional.of(node.parts().getFirst())
            : node.is("function_item", "arrow_function") && !node.steps().isEmpty()
                ? Optional.of(node.steps().getLast())
                    .filter(last -> last.type().endsWith("_expression"))
                : Optional.empty();
    return switch (language) {
      case PYTHON, JAVASCRIPT, TYPESCRIPT, TSX -> value;
      case JAVA, GO, RUST ->
          value.filter(each ->
              each.ancestors()
                  .filter(Node::isFunction)
                  .findFirst()
                  .flatMap(function ->
                      function
                          .part("type")
                          .or(() -> function.part("result"))
                          .or(() -> function.part("return_type")))
                  .filter(type -> NUMERIC_TYPE.matcher(type.text()).matches())
                  .isPresent());
    };
  }

  /** Takes from each list in turn, evenly spread over it, until there are {@code most}. */
  public static <T> List<T> spread(List<List<T>> lists, int most) {
    List<T> taken = new ArrayList<>();
    int rounds = Math.max(1, most / Math.max(1, lists.size()));
    for (int round = 0; round < rounds; round++) {
      for (List<T> list : lists) {
        if (round < list.size() && taken.size() < most) {
          taken.add(list.get(list.size() <= rounds ? round : round * list.size() / rounds));
        }
      }
    }
    return taken;
  }
}
