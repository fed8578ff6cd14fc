package dev.assay.projection;

import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Some rows under a title: what a command or a key has to say, apart from how it is shown. */
public record Page(String title, List<Row> rows, Optional<JsonNode> data) {
  public Page(String title, List<Row> rows) {
    this(title, rows, Optional.empty());
  }

  /** An answer for a program. Front ends that print lines print the data in place of the rows. */
  public static Page ofData(String title, JsonNode data) {
    return new Page(title, List.of(new Row("json", data.toPrettyString())), Optional.of(data));
  }

  /** One remark. */
  public static Page note(String label, String text) {
    return new Page("", List.of(new Row(label, text)));
  }

  public static Page error(String text) {
    return new Page("", List.of(new Row("error", text).in(Tone.WARNING)));
  }
}
