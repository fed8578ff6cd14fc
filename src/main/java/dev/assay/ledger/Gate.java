package dev.assay.ledger;

/**
 * A check that the project defines.
 *
 * @param report how its results are read: a report's name, and after a colon where its files are
 * @param tests whether it runs tests, as against a linter, type checker or formatter
 */
public record Gate(
    String name, String command, String report, boolean blocking, boolean tests, int timeoutSec) {}
