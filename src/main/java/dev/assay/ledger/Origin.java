package dev.assay.ledger;

/** Which model a reply came from, and how long its start and the whole of it took. */
public record Origin(String model, long firstTokenMs, long millis) {}
