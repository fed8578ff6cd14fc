package dev.assay.gate.check;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.gate.change.TestEdits;
import dev.assay.ledger.Finding;
import dev.assay.syntax.Node;
import dev.assay.syntax.Source;
import dev.assay.syntax.TestCase;
import dev.assay.verify.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compares assertions by what they say and by what may keep a run from reaching them. */
final class Guards {
  private static final Pattern BRANCH = Pattern.compile("(if|while)_(statement|expression)");
  private static final Pattern EXIT =
      Pattern.compile("(return|break|continue)_(statement|expression)");

  private Guards() {}

  /** A test that asserts nothing itself leaves that to what it calls. */
  static Stream<Node> checks(TestCase test) {
    return test.assertions().isEmpty()
        ? test.function()
            .all()
            .filter(node -> node.isCall() && node.all().noneMatch(Node::isFunction))
        : test.assertions().stream();
  }

  /** Whether each is still made as often, and no easier to pass by. */
  static boolean keepsEvery(Change change, Stream<Node> old) {
    return old.noneMatch(lost(change, Guards::asReached));
  }

  /**
   * An assertion that is still written, but that a run can now pass by. No mutant need show that.
   */
  static Optional<Finding> added(Trial trial) {
    Predicate<Node> isGone = lost(trial.change(), Source::statementShape);
    Predicate<Node> isGuarded = lost(trial.change(), Guards::asReached);
    List<String> tests =
        trial.testEdits().edited().stream()
            .filter(old ->
                !trial.isAllowed(old.file())
                    && old.test().assertions().stream()
                        .anyMatch(each ->
                            of(each).isEmpty() && isGuarded.test(each) && !isGone.test(each)))
            .map(TestEdits.Placed::where)
            .toList();
    return tests.isEmpty()
        ? Optional.empty()
        : Optional.of(
            trial.aboutTests(
                Finding.open(
                    "An assertion that always counted can now be passed by: " + Words.some(tests),
                    "")));
  }

  private static Predicate<Node> lost(Change change, Function<Node, String> key) {
    Map<String, Long> before = assertions(change, FileChange::before, key);
    Map<String, Long> now = assertions(change, FileChange::after, key);
    return old -> now.getOrDefault(key.apply(old), 0L) < before.getOrDefault(key.apply(old), 1L);
  }

  private static Map<String, Long> assertions(
      Change change, Function<FileChange, FileChange.Side> side, Function<Node, String> key) {
    return change.judges().stream()
        .map(side)
        .flatMap(each ->
            Stream.concat(
                each.testNodes().filter(Source::isAssertion),
                each.cases().stream().flatMap(Guards::checks)))
        .distinct()
        .collect(groupingBy(key, counting()));
  }

  private static String asReached(Node assertion) {
    return of(assertion) + Source.statementShape(assertion);
  }

  /** The branches around an assertion, and the ways out before it. */
  private static List<String> of(Node assertion) {
    Node statement = Source.statementOf(assertion);
    List<Node> around = statement.ancestors().takeWhile(above -> !above.isFunction()).toList();
    Stream<Node> exits =
        (around.isEmpty() ? statement : around.getLast())
            .all(node -> !node.isFunction() && node.span().start() < statement.span().start())
            .filter(node -> EXIT.matcher(node.type()).matches() && !followsAFailure(node));
    Stream<Node> handlers = statement.ancestors().filter(above -> swallows(above, statement));
    return Stream.of(
            around.stream().filter(Guards::isBranch),
            exits,
            handlers,
            around.stream().filter(Guards::stopsShort))
        .flatMap(guards -> guards)
        .map(node -> node.type() + node.part("condition").map(Node::shape).orElse(""))
        .toList();
  }

  private static boolean isBranch(Node node) {
    return BRANCH.matcher(node.type()).matches()
        || node.parts().stream().anyMatch(part -> part.is("catch_clause", "except_clause"));
  }

  /** A promise's {@code catch} hears of a failure in what came before it. */
  private static boolean swallows(Node call, Node statement) {
    return call.isCall()
        && call.calledName().equals("catch")
        && call.arguments().stream()
            .noneMatch(handler ->
                handler.holds(statement)
                    || handler.text().matches("(?s)done|.*\\b(done\\(\\w|throw\\b).*"));
  }

  /** A loop that takes only some of its rows. */
  private static boolean stopsShort(Node loop) {
    return loop.isForLoop()
        && (loop.all(node -> !node.isFunction())
                .anyMatch(node -> node.type().startsWith("break_") && !followsAFailure(node))
            || loop.all(node -> !node.isBlock())
                .anyMatch(node ->
                    node.is("slice", "slice_expression")
                        || (node.isCall()
                            && node.calledName()
                                .matches("i?slice|filter|take|limit|skip|subList"))));
  }

  /** A Go test goes on after it has failed, unless it returns. */
  private static boolean followsAFailure(Node exit) {
    return exit.parent().orElseThrow().parts().stream()
        .anyMatch(step ->
            step.bare().isCall() && step.bare().callee().matches("[tb]\\.(Error|Fail)\\w*"));
  }
}
