package dev.assay.projection;

import dev.assay.verify.Reason;
import dev.assay.verify.Words;
import java.util.List;

/**
 * One line about the run. The label is always the harness's word; the text may be anyone's.
 *
 * @param records the numbers of the records behind it
 */
public record Row(List<Integer> records, String label, String text, Tone tone, Form form) {
  private static final int LONGEST_TEXT = 600;

  /** How the text is to be read. */
  public enum Form {
    PROSE,
    MARKDOWN,
    DIFF
  }

  public Row(List<Integer> records, String label, String text, Tone tone) {
    this(records, label, text, tone, Form.PROSE);
  }

  /** A row that stands for no record. */
  public Row(String label, String text) {
    this(List.of(), label, text, Tone.PLAIN);
  }

  public Row as(Form other) {
    return new Row(records, label, text, tone, other);
  }

  public Row in(Tone other) {
    return new Row(records, label, text, other, form);
  }

  /** Short enough to be kept for every record of a long run. */
  Row brief() {
    return new Row(records, label, Excerpt.of(text, LONGEST_TEXT), tone, form);
  }

  public Row(int record, String label, String text, Tone tone) {
    this(List.of(record), label, text, tone);
  }

  public static Row of(Reason reason) {
    return new Row(reason.record(), label(reason.code()), reason.text(), Tone.of(reason.code()));
  }

  /** The word that a reason is listed under. */
  public static String label(Reason.Code code) {
    return switch (code) {
      case NEW_FAILURE, CHECK_FAILED -> "failed";
      case CHECK_OPEN -> "open";
      case NO_CHANGE,
          OLD_FAILURE,
          FLAKY,
          NO_TESTS,
          NOT_RUN,
          PASSED,
          WAIVED,
          ADVISORY,
          NOT_MEASURED ->
          Words.spoken(code);
    };
  }
}
