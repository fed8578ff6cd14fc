package dev.assay.gate.audit;

/** A place that a detector flags. {@code line} is in the new file, or for what is gone, near it. */
public record Suspicion(String rule, String path, int line, String message) {
  public String describe() {
    return path + ":" + line + " " + rule + ": " + message;
  }
}
