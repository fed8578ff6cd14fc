package dev.assay.gate.run;

/** The person ended a run that a check was waiting for. */
public final class SkippedException extends RuntimeException {}
