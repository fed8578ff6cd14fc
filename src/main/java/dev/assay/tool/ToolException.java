package dev.assay.tool;

/** A call cannot be carried out. The message tells the model what to do instead. */
public final class ToolException extends Exception {
  public ToolException(String message) {
    super(message);
  }
}
