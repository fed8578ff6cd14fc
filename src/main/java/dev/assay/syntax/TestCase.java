package dev.assay.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One test as it is written.
 *
 * @param name empty where it is only known once the file runs
 * @param marks what decides how often and whether it runs: annotations, tables, options
 */
public record TestCase(String name, Node whole, List<Node> marks, Node function) {
  private static final Pattern JS_TEST =
      Pattern.compile(
          "(?s)(?:t\\.)?[xf]?(?:test|it|specify)(?:\\.(?!describe|before|after|step|extend)\\w.*)?");
  private static final Pattern JAVA_TEST =
      Pattern.compile("@(?:\\w+\\.)*(?:\\w*Test|TestFactory|Property|Example)\\b");
  private static final Pattern RUST_TEST = Pattern.compile("#\\[(?:\\w+::)*(?:rs)?test");

  /** The tests in a file. One inside another is part of the outer one. */
  public static List<TestCase> in(Source source) {
    List<TestCase> cases = new ArrayList<>();
    collect(source.language(), source.root(), cases);
    if (source.language() != Language.PYTHON) {
      return List.copyOf(cases);
    }
    // Of two functions with one name, Python keeps the last, and the other never runs.
    return List.copyOf(
        cases.stream()
            .collect(
                toMap(
                    test -> List.of(test.whole.parent(), test.name),
                    test -> test,
                    (_, last) -> last,
                    LinkedHashMap::new))
            .values());
  }

  private static void collect(Language language, Node holder, List<TestCase> cases) {
    List<Node> attributes = new ArrayList<>();
    for (Node node : holder.parts()) {
      Optional<TestCase> found =
          switch (language) {
            case PYTHON -> python(node);
            case JAVA -> java(node);
            case JAVASCRIPT, TYPESCRIPT, TSX -> script(node);
            case GO ->
                Optional.of(new TestCase(node.name(), node, List.of(), node))
                    .filter(test ->
                        node.is("function_declaration")
                            && test.name.matches("(Test|Example|Fuzz)(?!Main$)\\w*"));
            case RUST ->
                Optional.of(new TestCase(node.name(), node, List.copyOf(attributes), node))
                    .filter(_ ->
                        node.is("function_item")
                            && attributes.stream()
                                .anyMatch(mark -> RUST_TEST.matcher(mark.text()).lookingAt()));
          };
      if (node.is("attribute_item")) {
        attributes.add(node);
      } else {
        attributes.clear();
      }
      found.ifPresentOrElse(cases::add, () -> collect(language, node, cases));
    }
  }

  private static Optional<TestCase> python(Node node) {
    Node function = node.part("definition").orElse(node);
    return function.is("function_definition") && function.name().startsWith("test")
        ? Optional.of(
            new TestCase(
                function.name(),
                node,
                node.parts().stream().filter(part -> part.is("decorator")).toList(),
                function))
        : Optional.empty();
  }

  private static Optional<TestCase> java(Node node) {
    if (!node.is("method_declaration")) {
      return Optional.empty();
    }
    List<Node> marks =
        node.parts().getFirst().parts().stream()
            .filter(part -> part.type().endsWith("annotation"))
            .toList();
    return Optional.of(new TestCase(node.name(), node, marks, node))
        .filter(test ->
            marks.stream().anyMatch(mark -> JAVA_TEST.matcher(mark.text()).lookingAt())
                || (test.name.startsWith("test") && node.text().startsWith("public void")));
  }

  private static Optional<TestCase> script(Node node) {
    if (!node.isCall() || node.arguments().isEmpty() || !JS_TEST.matcher(node.callee()).matches()) {
      return Optional.empty();
    }
    List<Node> marks =
        new ArrayList<>(
            node.arguments().stream().skip(1).filter(argument -> !argument.isFunction()).toList());
    node.part("function").filter(callee -> !callee.text().matches("test|it")).ifPresent(marks::add);
    String name =
        Literal.of(node.arguments().getFirst())
            .map(title ->
                new String(title.value().getBytes(ISO_8859_1), UTF_8)
                    .replaceAll("\\\\(['\"\\\\])", "$1"))
            .filter(_ -> !node.callee().contains(".each"))
            .orElse("");
    return node.arguments().stream()
        .filter(Node::isFunction)
        .findFirst()
        .map(function -> new TestCase(name, node, marks, function));
  }

  /** What it does, whatever it is called and wherever it stands. */
  public List<String> shape() {
    String head =
        Stream.concat(marks.stream(), function.part("parameters").stream())
            .map(Node::shape)
            .filter(mark -> !mark.startsWith("@ DisplayName"))
            .collect(joining());
    return Stream.concat(Stream.of(head), function.steps().stream().map(Node::shape)).toList();
  }

  public List<Node> assertions() {
    return function.all().filter(Source::isAssertion).toList();
  }

  /** The names of what it calls, less its assertions. */
  public Set<String> calls() {
    List<Node> nodes = whole.all().toList();
    Set<String> names =
        nodes.stream()
            .filter(node -> node.isCall() && !Source.isAssertion(node))
            .map(Node::calledName)
            .collect(toCollection(TreeSet::new));
    nodes.stream()
        .filter(node -> node.is("object_creation_expression", "new_expression"))
        .forEach(node -> names.add(node.parts().getFirst().text()));
    // Inside a Rust macro a call is only a name before a bracket.
    for (int at = 1; at < nodes.size(); at++) {
      if (nodes.get(at).is("token_tree") && nodes.get(at - 1).isName()) {
        names.add(nodes.get(at - 1).text());
      }
    }
    names.removeIf(called -> !called.matches("\\w+"));
    return names;
  }

  /** The literals that it hands to the code under test, as against those that it expects back. */
  public Set<Literal> inputs() {
    return Literal.within(whole).entrySet().stream()
        .filter(literal -> isInput(literal.getKey()))
        .map(Map.Entry::getValue)
        .collect(toSet());
  }

  private boolean isInput(Node literal) {
    Optional<Node> list =
        literal
            .ancestors()
            .takeWhile(above -> !above.isBlock())
            .filter(above -> above.is("arguments", "argument_list", "token_tree"))
            .findFirst();
    if (list.isEmpty()) {
      return literal
          .ancestors()
          .takeWhile(above -> !above.isBlock())
          .noneMatch(above -> above.is("assert_statement") || !above.operator().isEmpty());
    }
    Node call = list.get().parent().orElseThrow();
    return !call.equals(whole)
        && !(call.isCall()
            && call.all()
                .anyMatch(node ->
                    Source.isAssertion(node) && node.span().start() == call.span().start()));
  }
}
