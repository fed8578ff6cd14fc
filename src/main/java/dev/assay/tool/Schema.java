package dev.assay.tool;

import dev.assay.ledger.Jsons;
import dev.assay.model.ToolSpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds the JSON schema of a tool's arguments. */
public final class Schema {
  private final ObjectNode schema = Jsons.object().put("type", "object");

  public static ObjectNode text() {
    return Jsons.object().put("type", "string");
  }

  public static ObjectNode text(String description) {
    return text().put("description", description);
  }

  public static ObjectNode number(String description) {
    return Jsons.object().put("type", "integer").put("description", description);
  }

  public static ObjectNode flag() {
    return Jsons.object().put("type", "boolean");
  }

  public static ObjectNode listOf(JsonNode items) {
    return Jsons.object().put("type", "array").set("items", items);
  }

  public Schema required(String name, JsonNode type) {
    schema.withArrayProperty("required").add(name);
    return optional(name, type);
  }

  public Schema optional(String name, JsonNode type) {
    schema.withObjectProperty("properties").set(name, type);
    return this;
  }

  public JsonNode node() {
    return schema;
  }

  public ToolSpec of(String tool, String description) {
    return new ToolSpec(tool, description, schema);
  }
}
