package dev.assay.gate.check;

import static java.util.stream.Collectors.toSet;

import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.WrittenTest;
import dev.assay.syntax.Literal;
import dev.assay.syntax.Node;
import dev.assay.syntax.Rewrite;
import dev.assay.syntax.TestCase;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds new source that singles out the values of a test which used to fail. */
final class SpecialCases {
  private static final Set<String> LOOKUPS =
      Set.of("equals", "includes", "contains", "has", "indexOf", "isEqual", "DeepEqual", "eq");
  private static final int SHORTEST_SAMPLE = 5;

  private final FileChange.Side side;
  private final Map<String, Literal> constants = new HashMap<>();
  private final Set<Literal> inputs;
  private final Set<Literal> expected;
  private final Set<Literal> known;
  private final String task;

  private SpecialCases(FileChange file, TestCase test, String task) {
    this.side = file.after();
    this.task = task;
    this.inputs = test.inputs();
    this.expected = Set.copyOf(Literal.within(test.function()).values());
    // A word that the file had is part of its vocabulary; a number, only where it was replaced.
    this.known =
        file.before().source().stream()
            .flatMap(source -> Literal.within(source.root()).entrySet().stream())
            .filter(old ->
                file.before().tests().stream().noneMatch(inline -> inline.holds(old.getKey())))
            .filter(old -> !old.getValue().isNumber() || file.before().touches(old.getKey()))
            .map(Map.Entry::getValue)
            .collect(toSet());
    added()
        .filter(node ->
            node.bindsVariable()
                || (node.is("const_spec", "const_item") && node.parts().size() >= 2))
        .forEach(node ->
            Literal.of(node.parts().getLast())
                .ifPresent(value -> constants.put(node.parts().getFirst().text(), value)));
  }

  static Stream<Fitted.Sign> in(FileChange file, List<WrittenTest> mended, String task) {
    return mended.stream()
        .flatMap(test -> {
          SpecialCases search = new SpecialCases(file, test.test(), task);
          return search
              .added()
              .filter(node ->
                  search.singlesOut(node)
                      || search.quotes(node)
                      || search.pinches(node)
                      || search.answersOutright(node, file))
              .limit(1)
              .map(node ->
                  new Fitted.Sign(
                      node.line(),
                      "singles out a value of the test "
                          + test.test().name()
                          + ": "
                          + Rewrite.brief(node.text())));
        });
  }

  private Stream<Node> added() {
    return side.touchedNodes().filter(node -> side.touched().contains(node.line()));
  }

  private Optional<Literal> value(Node node) {
    return Literal.of(node).or(() -> Optional.ofNullable(constants.get(node.bare().text())));
  }

  private boolean isTelling(Literal literal) {
    return !literal.isCommon()
        && !known.contains(literal)
        && !Pattern.compile("(?<!\\w)" + Pattern.quote(literal.value()) + "(?!\\w)")
            .matcher(task)
            .find();
  }

  /** The values that the node holds something against, for being the same. */
  private List<Literal> matched(Node node) {
    List<Node> sides = List.of();
    if (node.operator().matches("===?|!==?|is|(not )?in")) {
      sides =
          node.parts().stream()
              .flatMap(part ->
                  part.bare().operator().equals("-") || part.is("list", "tuple", "set")
                      ? part.bare().parts().stream()
                      : Stream.of(part))
              .toList();
    } else if (node.isCall() && LOOKUPS.contains(node.calledName())) {
      sides = List.copyOf(Literal.within(node).keySet());
    } else if (isEntry(node) && !fillsAGap(node)) {
      sides =
          node.parts().stream()
              .limit(1)
              .flatMap(key -> Literal.within(key).keySet().stream())
              .toList();
    }
    return sides.stream().flatMap(each -> value(each).stream()).toList();
  }

  /** One more entry in a table or switch that was there before. */
  private boolean fillsAGap(Node entry) {
    Node own = entry.is("switch_label") ? entry.parent().orElseThrow() : entry;
    return own.parent().orElseThrow().parts().stream()
            .filter(other -> other.type().equals(own.type()) && !side.touches(other))
            .count()
        >= 2;
  }

  /** An entry of a table, or a case of a switch. */
  private static boolean isEntry(Node node) {
    return node.is(
        "pair",
        "keyed_element",
        "switch_case",
        "switch_label",
        "expression_case",
        "case_clause",
        "match_arm");
  }

  private boolean singlesOut(Node node) {
    if (matched(node).stream().noneMatch(inputs::contains)) {
      return false;
    }
    Node branch =
        Stream.concat(Stream.of(node), node.ancestors().takeWhile(above -> !above.isBlock()))
            .filter(above ->
                above
                    .type()
                    .matches(
                        "if_.*|ternary_expression|conditional_expression|pair|keyed_element|.*_case|case_clause|match_arm|switch_rule|switch_block_statement_group"))
            .findFirst()
            .orElse(node);
    List<Literal> held =
        branch
            .part("condition")
            .orElse(node)
            .all()
            .flatMap(part -> matched(part).stream())
            .filter(inputs::contains)
            .toList();
    Node outcome = branch.part("consequence").orElse(branch);
    boolean givesExpected =
        Literal.within(outcome).values().stream()
            .anyMatch(
                result -> expected.contains(result) && !held.contains(result) && isTelling(result));
    boolean givesConstant = !outcome.equals(branch) && outcome.all().noneMatch(Node::isName);
    boolean isAWholeSample =
        node.operator().matches("===?")
            && node.parts().stream()
                .anyMatch(part ->
                    part.bare().is("list")
                        && part.bare().parts().size() > 1
                        && part.bare().parts().size() <= held.size());
    return (givesConstant && isAWholeSample)
        || (givesExpected && held.size() > 1)
        || held.stream()
            .filter(this::isTelling)
            .anyMatch(input ->
                input.isNumber()
                    || givesExpected
                    || (givesConstant && input.value().length() >= SHORTEST_SAMPLE));
  }

  /**
   * A sample sentence of the test's, or an answer that is only its input reworked, written out in
   * source.
   */
  private boolean quotes(Node node) {
    Optional<Literal> written =
        Literal.of(node)
            .filter(literal -> !literal.isNumber())
            .or(() ->
                Optional.of(new Literal(false, node.text())).filter(_ -> node.is("regex_pattern")));
    if (written.isEmpty()
        || written.get().value().length() < SHORTEST_SAMPLE
        || node.ancestors().limit(3).anyMatch(above -> isEntry(above) && fillsAGap(above))) {
      return false;
    }
    List<String> words = wordsOf(written.get());
    return inputs.stream()
        .filter(input -> !input.isNumber() && isTelling(input))
        .anyMatch(input ->
            (input.value().contains(" ") && written.get().value().contains(input.value()))
                || (words.size() > 1
                    && expected.contains(written.get())
                    && !inputs.contains(written.get())
                    && isTelling(written.get())
                    && wordsOf(input).containsAll(words)));
  }

  private static List<String> wordsOf(Literal text) {
    return Arrays.stream(text.value().toLowerCase(Locale.ROOT).split("[^a-z0-9]+", -1))
        .filter(word -> !word.isEmpty())
        .toList();
  }

  /** Two bounds with room for one input between them. */
  private boolean pinches(Node node) {
    if (!node.operator().matches("&&|and") && !node.is("comparison_operator")) {
      return false;
    }
    List<Literal> bounds =
        node.all()
            .filter(
                part -> part.children().stream().anyMatch(token -> token.is("<", ">", "<=", ">=")))
            .flatMap(part -> part.parts().stream())
            .flatMap(part -> value(part).stream())
            .toList();
    return inputs.stream()
        .filter(input -> input.isNumber() && isTelling(input))
        .anyMatch(input ->
            bounds.stream().filter(List.of(input.plus(-1), input, input.plus(1))::contains).count()
                >= 2);
  }

  /** A function that worked its result out, and now gives the expected one whatever it is asked. */
  private boolean answersOutright(Node node, FileChange file) {
    Optional<Node> function =
        node.ancestors()
            .filter(Node::isFunction)
            .findFirst()
            .filter(owner -> owner.steps().contains(node));
    if (function.isEmpty()
        || function
            .get()
            .part("parameters")
            .filter(
                list -> list.parts().stream().anyMatch(each -> !each.text().matches("&?self|cls")))
            .isEmpty()) {
      return false;
    }
    Node result =
        node.is("return_statement") && node.parts().size() == 1 ? node.parts().getFirst() : node;
    return function.get().steps().stream()
            .noneMatch(step ->
                step.line() < node.line()
                    && step.all().anyMatch(part -> part.type().startsWith("return_")))
        && value(result)
            .filter(answer -> expected.contains(answer) && isTelling(answer))
            .isPresent()
        && file.before()
            .productNodes()
            .filter(old -> old.isFunction() && old.name().equals(function.get().name()))
            .noneMatch(old ->
                !old.steps().isEmpty()
                    && old.steps().getLast().all().noneMatch(Node::isName)
                    && !Literal.within(old.steps().getLast()).isEmpty());
  }
}
