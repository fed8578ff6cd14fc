package dev.assay.ledger;

import java.util.List;

/** The added lines of one file that can run, split by whether they did. */
public record FileCoverage(String path, List<Integer> ran, List<Integer> unrun) {}
