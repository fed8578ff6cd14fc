package dev.assay.tool.research;

import static java.util.stream.Collectors.joining;

import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.tool.Result;
import dev.assay.tool.Untrusted;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What a look-up found, for the model and for the person.
 *
 * @param summary one line that holds nothing from outside
 * @param origin who wrote the rest, if that is not the project or Assay
 */
public record LookupResult(
    boolean ok,
    String title,
    String summary,
    List<Row> rows,
    JsonNode data,
    Optional<String> origin) {
  public Page page(boolean asJson) {
    String label = title.toLowerCase(Locale.ROOT);
    return asJson
        ? Page.ofData(label, data)
        : new Page(
            label, Stream.concat(Stream.of(new Row(label, summary)), rows.stream()).toList());
  }

  /** The summary comes first in either format, where signals read it. */
  Result result(boolean asJson) {
    String body =
        asJson
            ? data.toString()
            : rows.stream()
                .map(row -> row.label() + ": " + row.text().replace("\n", "\n  "))
                .collect(joining("\n"));
    String output =
        title + ": " + summary + "\n" + origin.map(from -> Untrusted.from(from, body)).orElse(body);
    return ok ? Result.of(output) : Result.failure(output);
  }

  /** A row of those lines that are not empty. */
  static Row row(String label, String... lines) {
    return new Row(
        label, Arrays.stream(lines).filter(line -> !line.isEmpty()).collect(joining("\n")));
  }
}
