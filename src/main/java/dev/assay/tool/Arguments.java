package dev.assay.tool;

import dev.assay.ledger.Jsons;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The arguments of a call. Models often quote numbers and booleans, so those are let through. */
public record Arguments(JsonNode node) {
  static Arguments parse(String json) throws ToolException {
    return new Arguments(
        Jsons.parse(json)
            .filter(JsonNode::isObject)
            .orElseThrow(() ->
                new ToolException("The arguments are not a JSON object. Send the call again.")));
  }

  public String text(String name) throws ToolException {
    if (!node.path(name).isString()) {
      throw wrong(name, "a string");
    }
    return node.path(name).stringValue();
  }

  public String text(String name, String otherwise) throws ToolException {
    return node.hasNonNull(name) && !text(name).isEmpty() ? text(name) : otherwise;
  }

  public int number(String name) throws ToolException {
    if (!node.path(name).asString("").matches("-?\\d{1,9}")) {
      throw wrong(name, "a whole number");
    }
    return node.path(name).asInt(0);
  }

  public int number(String name, int otherwise) throws ToolException {
    return node.hasNonNull(name) ? number(name) : otherwise;
  }

  public boolean flag(String name) throws ToolException {
    if (node.hasNonNull(name) && !node.path(name).asString("").matches("true|false")) {
      throw wrong(name, "true or false");
    }
    return node.path(name).asBoolean(false);
  }

  public List<JsonNode> list(String name) throws ToolException {
    if (!node.path(name).isArray()) {
      throw wrong(name, "an array");
    }
    return node.path(name).valueStream().toList();
  }

  private ToolException wrong(String name, String expected) {
    return new ToolException(
        "The argument "
            + name
            + (node.has(name) ? " must be " : " is missing; it is ")
            + expected
            + ".");
  }
}
