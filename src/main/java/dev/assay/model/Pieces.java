package dev.assay.model;

import java.util.HashMap;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** A JSON object whose text fields arrive piece by piece. */
record Pieces(ObjectNode start, Map<String, StringBuilder> rest) {
  Pieces(ObjectNode start) {
    this(start, new HashMap<>());
  }

  void append(String field, String more) {
    if (!more.isEmpty()) {
      rest.computeIfAbsent(field, _ -> new StringBuilder(Arriving.string(start, field)))
          .append(more);
    }
  }

  ObjectNode whole() {
    ObjectNode whole = start.deepCopy();
    rest.forEach((field, text) -> whole.put(field, text.toString()));
    return whole;
  }
}
