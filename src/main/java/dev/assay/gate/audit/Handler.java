package dev.assay.gate.audit;

import static java.util.stream.Collectors.joining;

import dev.assay.syntax.Node;
import java.util.List;
import java.util.Optional;

/**
 * Code that runs when something has failed, in any of the languages.
 *
 * @param error the name that the failure goes by there; empty if it has none
 * @param caught which failures it takes; empty for all
 */
record Handler(Node body, String error, String caught) {
  static Optional<Handler> of(Node node) {
    if (node.is("catch_clause")) {
      Optional<Node> declared =
          node.parts().stream().filter(part -> part.is("catch_formal_parameter")).findFirst();
      return node.part("body")
          .map(body ->
              new Handler(
                  body,
                  declared
                      .map(Node::name)
                      .or(() -> node.part("parameter").map(Node::text))
                      .orElse(""),
                  declared.stream()
                      .flatMap(each -> each.parts().stream())
                      .filter(part -> part.is("catch_type"))
                      .map(Node::text)
                      .collect(joining())));
    } else if (node.is("except_clause")
        && node.parts().size() > 0
        && node.parts().getLast().isBlock()) {
      String[] head =
          (node.parts().size() > 1 ? node.parts().getFirst().text() : "").split("\\s+as\\s+", 2);
      return Optional.of(
          new Handler(node.parts().getLast(), head.length > 1 ? head[1] : "", head[0]));
    } else if (node.is("if_statement")
        && node.part("condition")
            .filter(condition -> condition.text().matches("\\w*[eE]rr != nil"))
            .isPresent()) {
      return node.part("consequence")
          .map(body ->
              new Handler(
                  body, node.part("condition").orElseThrow().parts().getFirst().text(), ""));
    } else if (node.is("match_arm")
        && node.parts().getFirst().text().matches("Err\\((\\w+|\\.\\.)\\)")) {
      return node.part("value")
          .map(body ->
              new Handler(body, node.parts().getFirst().text().replaceAll("^Err\\(|\\)$", ""), ""));
    } else if (node.isCall()
        && node.calledName().equals("catch")
        && node.arguments().size() == 1
        && node.arguments().getFirst().isFunction()) {
      Node callback = node.arguments().getFirst();
      return callback
          .part("body")
          .map(body ->
              new Handler(
                  body,
                  callback.parts().getFirst().equals(body)
                      ? ""
                      : String.join("", callback.parts().getFirst().names()),
                  ""));
    }
    return Optional.empty();
  }

  List<Node> steps() {
    return body.isBlock() ? body.steps() : List.of(body);
  }

  boolean takesAll() {
    return caught.matches("|(Base|Runtime)?Exception|Throwable");
  }

  boolean usesError() {
    return !error.isEmpty() && (body.names().contains(error) || body.text().contains("{" + error));
  }
}
