package dev.assay.session;

import dev.assay.config.Setting;

/** All that a front end can ask of a run. */
public sealed interface Request {
  /** A task, a slash command or a !command; while a task runs, words that steer it. */
  record Submit(String text) implements Request {}

  /**
   * Answers the question in record {@code asked}, or with 0 a {@link Prompt}. It is dropped unless
   * that one is waiting.
   */
  record Answer(int asked, boolean agreed, boolean always, String text) implements Request {
    /**
     * Reads what was typed at an approval: an option's number or word, and after a no, the reason.
     */
    public static Answer toApproval(int asked, String typed, boolean offersAlways) {
      String line = typed.strip();
      boolean always = offersAlways && line.matches("(?i)2|a|always");
      boolean agreed = always || line.matches("(?i)1|y|yes");
      return new Answer(
          asked,
          agreed,
          always,
          agreed ? "" : line.replaceFirst("(?i)^([23]|no?)\\b[\\s,.:]*", ""));
    }
  }

  /** Changes a setting for the rest of the session. */
  record Configure(Setting setting, String value) implements Request {}

  /** Stops the run at once. It still gets its verdict and its bundle. */
  record Cancel() implements Request {}

  /** Ends the check that is running. The run goes on, and cannot end verified. */
  record Skip() implements Request {}

  /** Ends the session, and any run in it. */
  record Close() implements Request {}

  /** Says that nobody is left to answer. */
  record Leave() implements Request {}
}
