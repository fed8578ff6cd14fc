package dev.assay.verify;

/**
 * One ground for a verdict.
 *
 * @param record the number of the record that shows it
 * @param command reproduces it from the workspace; empty where no command does
 */
public record Reason(Code code, String text, int record, String command) {
  /** The kinds of ground, each with the best verdict that it leaves possible. */
  public enum Code {
    NO_CHANGE(Verdict.UNCHANGED),
    NEW_FAILURE(Verdict.REFUSED),
    CHECK_FAILED(Verdict.REFUSED),
    OLD_FAILURE(Verdict.UNPROVEN),
    FLAKY(Verdict.UNPROVEN),
    NO_TESTS(Verdict.UNPROVEN),
    NOT_RUN(Verdict.UNPROVEN),
    CHECK_OPEN(Verdict.UNPROVEN),
    PASSED(Verdict.VERIFIED),
    WAIVED(Verdict.VERIFIED),
    ADVISORY(Verdict.VERIFIED),
    NOT_MEASURED(Verdict.VERIFIED);

    private final Verdict allows;

    Code(Verdict allows) {
      this.allows = allows;
    }

    public Verdict allows() {
      return allows;
    }

    /** Whether a ground of this kind keeps a change from being verified. */
    public boolean blocks() {
      return allows == Verdict.REFUSED || allows == Verdict.UNPROVEN;
    }
  }
}
