package dev.assay.tool.research;

import static java.util.stream.Collectors.joining;

import dev.assay.projection.Row;
import java.util.Map;
import java.util.stream.Stream;

/** One thing that a source found. All of it is fit to print; what is not known is empty. */
record Hit(
    String source,
    String kind,
    String title,
    String url,
    String date,
    Map<String, String> facts,
    String summary) {
  Row row(String noun) {
    String about =
        Stream.concat(
                Stream.of(source, date),
                facts.entrySet().stream().map(fact -> fact.getKey() + " " + fact.getValue()))
            .filter(part -> !part.isEmpty())
            .collect(joining(", "));
    return LookupResult.row(noun, title + " (" + about + ")", url, summary);
  }
}
