package dev.assay.verify;

/** One record of the chain, with the fields that were stored as blobs put back into its data. */
public record Link(int seq, String time, String kind, String by, Fields data) {}
