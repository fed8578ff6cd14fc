package dev.assay.ledger;

import java.util.List;

/** One worker's share of a run. It starts once the tasks that it {@code needs} have landed. */
public record TeamTask(String name, String text, List<String> needs) {}
