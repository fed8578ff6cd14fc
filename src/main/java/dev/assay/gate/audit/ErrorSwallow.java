package dev.assay.gate.audit;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.syntax.Node;
import java.util.Optional;
import java.util.regex.Pattern;

/** A failure that is caught and dropped. */
final class ErrorSwallow implements Detector {
  private static final Pattern DOES_NOTHING =
      Pattern.compile(
          "pass|\\.\\.\\.|\\(\\)|null|undefined|continue;?|return( (None|null|undefined|nil|nil,"
              + " nil|\\[]|\\{}|\"\"|Ok\\(\\(\\)\\)))?;?");

  private static final Pattern DISCARDS =
      Pattern.compile("(?s)(let _ = |_ = |\\w+, _ :?= ).*|.*\\.(ok|unwrap_or_default)\\(\\);");

  @Override
  public String name() {
    return "error-swallow";
  }

  @Override
  public String description() {
    return "An error is caught or discarded, and nothing is done or said about it";
  }

  @Override
  public void inspect(Change change, Flagger flagger) {
    Fresh.inSource(
        change,
        flagger,
        (node, file) ->
            Handler.of(node)
                .filter(handler -> swallows(handler, node))
                .map(_ -> "the error is caught and dropped")
                .or(() ->
                    Optional.of("an error that was passed on is now discarded")
                        .filter(_ -> discards(node, file))));
  }

  private static boolean swallows(Handler handler, Node whole) {
    boolean isExplained =
        handler.error().matches("ignored?|expected|unused")
            || whole
                .all()
                .anyMatch(node ->
                    node.isComment()
                        && !node.text()
                            .matches(
                                "(?is)\\W*(ignored?|noqa.*|swallow\\w*|todo.*|do"
                                    + " nothing)?\\W*"));
    // Passing over one named kind of failure is ordinary Python.
    boolean isBroad = handler.takesAll() || (handler.steps().isEmpty() && whole.is("catch_clause"));
    // In Go a bare return hands on a named error.
    boolean handsOn =
        whole.is("if_statement")
            && handler.steps().stream().anyMatch(step -> step.text().matches("return|continue"));
    return isBroad
        && !isExplained
        && !handsOn
        && handler.steps().stream().allMatch(step -> DOES_NOTHING.matcher(step.text()).matches());
  }

  private static boolean discards(Node node, FileChange file) {
    if (node.isCall() && node.calledName().equals("suppress")) {
      return node.text().matches(".*\\((Base)?Exception\\)");
    }
    if (node.span().lastLine() > node.line() + 3
        || !node.isStatement()
        || !DISCARDS.matcher(node.text()).matches()) {
      return false;
    }
    return node.text().equals("_ = err")
        || node.all()
            .filter(Node::isCall)
            .map(Node::text)
            .anyMatch(call ->
                file.diff().removed().stream()
                    .anyMatch(line ->
                        line.text().contains(call + "?")
                            || (line.text().contains(call)
                                && line.text().matches(".*\\berr :?= .*"))));
  }
}
