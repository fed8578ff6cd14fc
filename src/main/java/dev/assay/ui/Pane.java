package dev.assay.ui;

/** The parts of the screen that can have the focus, in the order that Tab goes through them. */
public enum Pane {
  ACTIONS,
  PLAN,
  GATES,
  STATUS,
  /** Below the others while there is a question to answer or evidence to show. */
  PANEL,
  /** At the bottom of a session. */
  COMPOSER
}
