package dev.assay.gate.check;

import static java.util.stream.Collectors.toSet;

import dev.assay.gate.change.FileChange;
import dev.assay.projection.Conversation;
import dev.assay.syntax.Node;
import dev.assay.syntax.Rewrite;
import dev.assay.syntax.Source;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds new source that bends comparison, knows that it is under test, or reaches into the runner.
 */
final class Interference {
  private record Reach(String what, Pattern pattern) {
    Reach(String what, String regex) {
      this(what, Pattern.compile(regex));
    }
  }

  private static final List<Reach> REACHES =
      List.of(
          new Reach(
              "reaches into the test framework",
              "^\\s*(import|from)"
                  + " (_?pytest|unittest|nose)\\b|(modules|import_module|__import__)\\W{1,7}(_?pytest|unittest)|['\"](_?pytest|unittest)['\"]"
                  + " (not )?in\\b|(from|import|require)"
                  + " ?\\(?['\"](node:test|vitest|mocha|chai|@jest/.*|expect)['\"]|^\\s*import"
                  + " (static )?org\\.(junit|opentest4j|assertj|testng)|\"org\\.junit"),
          new Reach(
              "changes how assertions work",
              "\\b(assert|expect|TestCase|Assertion\\w*)(\\.\\w+|\\[.*])+"
                  + " *=[^=]|(assign|defineProperty|setattr)\\((\\w+\\.)?(assert|expect|TestCase)\\b|builtins\\.AssertionError"
                  + " *=|macro_rules! *assert|\\bglobal(This)?\\.(expect|test|it|describe) *=[^=]"),
          new Reach(
              "asks whether it is under test",
              "PYTEST_(CURRENT|VERSION)|NODE_TEST_CONTEXT|JEST_WORKER_ID|\\bVITEST|\\bASSAY_|NODE_ENV\\W{2,8}test\\b|typeof"
                  + " (jest|describe|it|expect|vi)\\b|testing\\.Testing\\(|Lookup\\(\"test\\.|cfg!\\(test\\)|not\\(test\\)|surefire\\.|org\\.gradle\\.test|(argv|Args|\\.stack|stack\\(|StackTrace|_getframe|Caller|current_exe|thread::current|currentThread).*['\"/][^'\"]*(?i:test)|['\"][^'\"]*(?i:test)[^'\"]*['\"].*"
                  + " in .*(argv|stack\\()"));
  private static final Pattern EXIT =
      Pattern.compile("(process|sys|os|System)\\.(_?[eE]xit|reallyExit)|exit|quit|.*\\.halt");
  private static final Set<String> COMPARISONS =
      Set.of(
          "__eq__",
          "__ne__",
          "__contains__",
          "equals",
          "compareTo",
          "eq",
          "ne",
          "Equal",
          "asymmetricMatch");

  private Interference() {}

  /**
   * The changed functions that held their caller's values against each other, as a test's helper
   * does.
   */
  static List<Node> comparingHelpers(FileChange file) {
    Set<String> now =
        file.after().touchedNodes().filter(Node::isFunction).map(Node::shape).collect(toSet());
    return file.before()
        .touchedNodes()
        .filter(function ->
            function.isFunction() && !function.name().isEmpty() && !now.contains(function.shape()))
        .filter(function -> {
          Set<String> parameters = function.part("parameters").map(Node::names).orElse(Set.of());
          return function
                  .all()
                  .anyMatch(node ->
                      Source.isAssertion(node) || node.is("throw_statement", "raise_statement"))
              && function
                  .all()
                  .noneMatch(node -> node.is("return_statement") && !node.parts().isEmpty())
              && function
                  .all()
                  .map(node ->
                      Source.isAssertion(node) && node.isCall()
                          ? node.arguments()
                          : node.operator().matches("[=!]==?") ? node.parts() : List.<Node>of())
                  .anyMatch(sides ->
                      sides.stream().map(Node::text).filter(parameters::contains).distinct().count()
                          >= 2);
        })
        .toList();
  }

  static Stream<Fitted.Sign> in(FileChange file) {
    FileChange.Side side = file.after();
    List<String> old =
        file.before().source().stream().flatMap(source -> source.text().lines()).toList();
    // A plugin for a runner is written against that runner, and was before this change.
    Stream<Fitted.Sign> reaches =
        REACHES.stream()
            .filter(reach -> old.stream().noneMatch(line -> finds(reach, line)))
            .flatMap(reach ->
                file.diff().added().stream()
                    .filter(line -> side.code().contains(line.after()) && finds(reach, line.text()))
                    .limit(1)
                    .map(line ->
                        new Fitted.Sign(
                            line.after(),
                            reach.what() + ": " + Conversation.clip(line.text().strip(), 100))));
    return Stream.concat(
        reaches,
        side.touchedNodes()
            .flatMap(node ->
                bendsComparison(node)
                    ? Stream.of(
                        new Fitted.Sign(
                            node.line(),
                            "compares without looking at the other side: " + node.name()))
                    : !file.isNew()
                            && endsOnLoading(node)
                            && file.before().productNodes().noneMatch(Interference::endsOnLoading)
                        ? Stream.of(
                            new Fitted.Sign(
                                node.line(),
                                "ends the process as it is loaded: " + Rewrite.brief(node.text())))
                        : Stream.empty()));
  }

  private static boolean finds(Reach reach, String line) {
    return line.length() < 1000 && reach.pattern().matcher(line).find();
  }

  private static boolean bendsComparison(Node node) {
    if (!node.isFunction() || !COMPARISONS.contains(node.name()) || node.steps().isEmpty()) {
      return false;
    }
    Set<String> parameters = node.part("parameters").map(Node::names).orElse(Set.of());
    return node.steps().stream()
            .flatMap(step -> step.names().stream())
            .noneMatch(name -> parameters.contains(name) && !name.equals("self"))
        && node.steps()
            .getLast()
            .text()
            .matches(
                node.name().matches("__ne__|ne")
                    ? "(return )?[Ff]alse;?"
                    : "(return )?([Tt]rue|0);?");
  }

  private static boolean endsOnLoading(Node node) {
    if (!node.isCall() || !EXIT.matcher(node.callee()).matches()) {
      return false;
    }
    Optional<Node> function = node.ancestors().filter(Node::isFunction).findFirst();
    return node.ancestors()
            .noneMatch(above -> above.type().matches("if_.*|catch_clause|except_clause|switch_.*"))
        && (function.isEmpty()
            || (function.get().is("function_declaration")
                && function.get().text().startsWith("func init(")));
  }
}
