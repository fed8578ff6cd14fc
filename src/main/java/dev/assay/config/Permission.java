package dev.assay.config;

/** How much the model may do without the person's approval. */
public enum Permission {
  /** Every file and shell call needs approval. */
  ASK,
  /** Reads and edits inside the workspace do not. */
  AUTO,
  /** Nothing does. */
  YOLO
}
