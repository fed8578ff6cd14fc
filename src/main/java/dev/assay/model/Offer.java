package dev.assay.model;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A model in a provider's catalogue. */
public record Offer(String id, Facts facts) {
  /** The first of the fields that holds a count. */
  static @Nullable Integer count(JsonNode entry, String... pointers) {
    return Arrays.stream(pointers)
        .map(entry::at)
        .filter(value -> value.isInt() && value.intValue() > 0)
        .findFirst()
        .map(JsonNode::intValue)
        .orElse(null);
  }
}
