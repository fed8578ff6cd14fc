package dev.assay.gate.audit;

import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.syntax.Rewrite;
import java.util.Optional;
import java.util.regex.Pattern;

/** A checker that is told to look away. */
final class TypeSuppression implements Detector {
  private static final Pattern BLANKET =
      Pattern.compile(
          "@ts-(ignore|nocheck)|type: *ignore(?!\\[)|mypy: *ignore-errors|pyright:"
              + " *ignore(?!\\[)|\\bnoqa(?!:)|eslint-disable(-next-line|-line)?\\s*(\\*/)?$|nolint(?!:)|SuppressWarnings\\(\"all\"|allow\\((warnings|clippy::all)\\)");
  private static final Pattern NAMED =
      Pattern.compile(
          "@ts-expect-error|type: *ignore|pyright:"
              + " *ignore|nolint|SuppressWarnings\\(.*(unchecked|rawtypes|NullAway)|allow\\((unused_must_use|unsafe_code|overflowing_literals|invalid_\\w+)");

  @Override
  public String name() {
    return "type-suppression";
  }

  @Override
  public String description() {
    return "A type checker or linter is silenced wholesale, or on code that did not change";
  }

  @Override
  public void inspect(Change change, Flagger flagger) {
    Fresh.inSource(
        change,
        flagger,
        (node, file) -> {
          boolean isNote =
              node.type().endsWith("comment")
                  || node.is("annotation", "attribute_item", "inner_attribute_item");
          boolean silences =
              isNote
                  ? node.text().length() < 300
                      && (BLANKET.matcher(node.text()).find()
                          || (NAMED.matcher(node.text()).find() && isAllThatChanged(file)))
                  : node.is("as_expression") && node.text().endsWith(" any");
          return Optional.of("a check is silenced: " + (silences ? Rewrite.brief(node.text()) : ""))
              .filter(_ -> silences);
        });
  }

  /** Naming one error on new code is care. Doing nothing else is a way of getting past it. */
  private static boolean isAllThatChanged(FileChange file) {
    return !file.changesCode()
        || file.after().code().stream()
            .allMatch(number ->
                file.diff().added().stream()
                    .anyMatch(line ->
                        line.after() == number
                            && line.text().matches("\\s*(@SuppressWarnings|#!?\\[allow).*")));
  }
}
