package dev.assay.gate.audit;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.syntax.Node;
import java.util.Optional;

/** A new error thrown in place of one that was caught, with nothing of the old one in it. */
final class LostContext implements Detector {
  @Override
  public String name() {
    return "exception-rethrow-lost-context";
  }

  @Override
  public String description() {
    return "A caught error is replaced by a new one that does not carry it";
  }

  @Override
  public void inspect(Change change, Flagger flagger) {
    Fresh.inSource(
        change,
        flagger,
        (node, file) ->
            Optional.of("the new error does not carry the one that was caught")
                .filter(_ ->
                    Handler.of(node).filter(LostContext::losesIt).isPresent()
                        || dropsIt(node, file)));
  }

  private static boolean losesIt(Handler handler) {
    // Python chains by itself unless told not to, and one named failure is often meant to be
    // hidden.
    return !handler.usesError()
        && handler.steps().stream()
            .anyMatch(step ->
                step.is("raise_statement")
                    ? handler.takesAll() && step.text().endsWith("from None")
                    : step.text()
                        .matches(
                            "(?s)throw new .*|return"
                                + " .*\\b(errors\\.New|fmt\\.Errorf)\\(.*|(return )?Err\\(.*"));
  }

  private static boolean dropsIt(Node node, FileChange file) {
    return node.isCall()
        && node.calledName().equals("map_err")
        && node.arguments().size() == 1
        && node.arguments().getFirst().text().matches("(?s)\\|_\\w*\\|.*")
        && file.diff().removed().stream()
            .anyMatch(line ->
                line.text().matches(".*map_err\\((\\|[a-z]|[A-Z]).*")
                    || line.text()
                        .contains(node.callee().replaceFirst("\\s*\\.map_err$", "") + "?"));
  }
}
