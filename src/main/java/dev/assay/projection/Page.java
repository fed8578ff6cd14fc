package dev.assay.projection;

import java.util.List;

/** Some rows under a title: what a command or a key has to say, apart from how it is shown. */
public record Page(String title, List<Row> rows) {
  /** One remark. */
  public static Page note(String label, String text) {
    return new Page("", List.of(new Row(label, text)));
  }

  public static Page error(String text) {
    return new Page("", List.of(new Row("error", text).in(Tone.WARNING)));
  }
}
