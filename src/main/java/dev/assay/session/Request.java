package dev.assay.session;

/** All that a front end can ask of a run. */
public sealed interface Request {
  /** Answers the question in record {@code asked}. It is dropped unless that one is waiting. */
  record Answer(int asked, boolean agreed, String text) implements Request {}

  /** Stops the run at once. It still gets its verdict and its bundle. */
  record Cancel() implements Request {}

  /** Ends the check that is running. The run goes on, and cannot end verified. */
  record Skip() implements Request {}

  /** Says that nobody is left to answer. */
  record Leave() implements Request {}
}
