package dev.assay.session;

/** What one run is to do. */
public sealed interface Job {
  /** What the run is called. */
  String text();

  /** A task for the model. */
  record Task(String text) implements Job {}

  /** A command of the person's own, written with its leading mark. */
  record Command(String text) implements Job {}

  /** The gates, with no model. */
  record Gates(String text) implements Job {}
}
