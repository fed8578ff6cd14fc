package dev.assay.config;

/** How tightly commands are contained. */
public enum Containment {
  OFF,
  /** Only the workspace, a temp folder and caches can be written, and no credential read. */
  STANDARD,
  /** As {@link #STANDARD}, with no network. */
  STRICT
}
