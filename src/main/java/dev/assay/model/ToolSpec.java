package dev.assay.model;

import tools.jackson.databind.JsonNode;

/** A tool as the model is told of it. {@code parameters} is a JSON schema. */
public record ToolSpec(String name, String description, JsonNode parameters) {}
