package dev.assay.gate.run;

import static java.util.stream.Collectors.toMap;

import dev.assay.ledger.Gate;
import dev.assay.ledger.Purpose;
import java.util.Map;
import java.util.Set;

/**
 * What one run of a gate is to do.
 *
 * @param lines by file, those whose coverage is wanted; with none, it is not measured
 */
public record Order(
    Gate gate, Purpose purpose, String tree, Focus focus, Map<String, Set<Integer>> lines) {
  public Order(Gate gate, Purpose purpose, String tree, Focus focus) {
    this(gate, purpose, tree, focus, Map.of());
  }

  Order widened() {
    return new Order(gate, purpose, tree, Focus.ALL, lines);
  }

  Order unmeasured() {
    return new Order(gate, purpose, tree, focus);
  }

  /** Of a tree that nobody wrote, or of a few tests, no linter or threshold has anything to say. */
  boolean asksTestsOnly() {
    return switch (purpose) {
      case PLANTED, MUTANT, OLD_SOURCE -> true;
      case BASE, FINAL, RESTORED, CONTROL, TESTS_FIRST -> !focus.isAll();
    };
  }

  /** The wanted lines, with paths that start at the gate's folder. */
  Map<String, Set<Integer>> ownLines() {
    String prefix = gate.pathOf("");
    return lines.entrySet().stream()
        .filter(file -> file.getKey().startsWith(prefix))
        .collect(toMap(file -> file.getKey().substring(prefix.length()), Map.Entry::getValue));
  }
}
