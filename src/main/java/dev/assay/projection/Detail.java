package dev.assay.projection;

import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Codec;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Jsons;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The whole content of a record, laid out for reading: its input and output in full. */
public final class Detail {
  /** One field of the record. */
  public record Part(String name, String text) {}

  private Detail() {}

  public static List<Part> of(Entry entry) {
    List<Part> parts = new ArrayList<>();
    Codec.encode(entry.event())
        .forEachEntry((name, value) -> {
          JsonNode arguments =
              name.equals("arguments") ? Jsons.parse(value.asString("")).orElse(value) : value;
          if (name.equals("arguments") && arguments.isObject()) {
            arguments.forEachEntry(
                (argument, given) -> parts.add(new Part("input " + argument, text(given))));
          } else {
            parts.add(new Part(name, text(value)));
          }
        });
    parts.removeIf(part -> part.text().isEmpty());
    return parts;
  }

  private static String text(JsonNode value) {
    if (value.isContainer()) {
      return value
          .valueStream()
          .map(Detail::text)
          .filter(text -> !text.isEmpty())
          .collect(joining(value.isArray() ? "\n" : "  "));
    }
    return value.asString("");
  }
}
