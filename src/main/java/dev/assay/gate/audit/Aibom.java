package dev.assay.gate.audit;

import dev.assay.config.Resources;
import dev.assay.ledger.Jsons;
import dev.assay.verify.Sha256;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A bill of materials for a change: its files, the agents and models that had a hand in it, and its
 * flags.
 *
 * @param contents each changed file that is at hand, as it is after the change
 * @param models by name, what each did
 */
public record Aibom(
    String name,
    List<String> paths,
    Map<String, byte[]> contents,
    Map<String, String> models,
    List<Suspicion> flags,
    Instant time) {
  /** The standards that it can be written in. */
  public enum Format {
    CYCLONEDX,
    SPDX
  }

  public JsonNode as(Format format) {
    return switch (format) {
      case CYCLONEDX -> cycloneDx();
      case SPDX -> spdx();
    };
  }

  private JsonNode cycloneDx() {
    ObjectNode bom =
        Jsons.object()
            .put("bomFormat", "CycloneDX")
            .put("specVersion", "1.6")
            .put("serialNumber", "urn:uuid:" + UUID.randomUUID())
            .put("version", 1);
    ObjectNode metadata = bom.putObject("metadata").put("timestamp", timestamp());
    metadata
        .putObject("tools")
        .putArray("components")
        .addObject()
        .put("type", "application")
        .put("name", "Assay")
        .put("version", Resources.version());
    metadata.putObject("component").put("type", "application").put("name", name);
    ArrayNode components = bom.putArray("components");
    models.forEach((model, role) ->
        components
            .addObject()
            .put("type", "machine-learning-model")
            .put("name", model)
            .put("description", role));
    for (String path : paths) {
      ObjectNode file = components.addObject().put("type", "file").put("name", path);
      Optional.ofNullable(contents.get(path))
          .ifPresent(bytes ->
              file.putArray("hashes")
                  .addObject()
                  .put("alg", "SHA-256")
                  .put("content", Sha256.of(bytes)));
      flags.stream()
          .filter(flag -> flag.path().equals(path))
          .forEach(flag ->
              file.withArrayProperty("properties")
                  .addObject()
                  .put("name", "assay:flag:" + flag.rule())
                  .put("value", flag.describe()));
    }
    return bom;
  }

  private JsonNode spdx() {
    String tool = "Tool: Assay-" + Resources.version();
    ObjectNode document =
        Jsons.object()
            .put("spdxVersion", "SPDX-2.3")
            .put("SPDXID", "SPDXRef-DOCUMENT")
            .put("dataLicense", "CC0-1.0")
            .put("name", name)
            .put("documentNamespace", "urn:uuid:" + UUID.randomUUID());
    document.putObject("creationInfo").put("created", timestamp()).putArray("creators").add(tool);
    ObjectNode change =
        addPackage(document, "SPDXRef-change", name, "Changes " + String.join(", ", paths));
    relate(document, "SPDXRef-DOCUMENT", "DESCRIBES", "SPDXRef-change");
    flags.forEach(flag ->
        change
            .withArrayProperty("annotations")
            .addObject()
            .put("annotationDate", timestamp())
            .put("annotationType", "REVIEW")
            .put("annotator", tool)
            .put("comment", flag.describe()));
    models.forEach((model, role) -> {
      String id = "SPDXRef-model-" + document.path("packages").size();
      addPackage(document, id, model, role);
      relate(document, id, "DEV_TOOL_OF", "SPDXRef-change");
    });
    contents.forEach((path, bytes) -> {
      String id = "SPDXRef-file-" + document.path("files").size();
      ArrayNode checksums =
          document
              .withArrayProperty("files")
              .addObject()
              .put("SPDXID", id)
              .put("fileName", "./" + path)
              .putArray("checksums");
      // SPDX 2 demands a SHA-1 of every file.
      checksums
          .addObject()
          .put("algorithm", "SHA1")
          .put(
              "checksumValue",
              HexFormat.of()
                  .formatHex(org.eclipse.jgit.lib.Constants.newMessageDigest().digest(bytes)));
      checksums.addObject().put("algorithm", "SHA256").put("checksumValue", Sha256.of(bytes));
      relate(document, "SPDXRef-DOCUMENT", "DESCRIBES", id);
    });
    return document;
  }

  private static ObjectNode addPackage(
      ObjectNode document, String id, String name, String comment) {
    return document
        .withArrayProperty("packages")
        .addObject()
        .put("SPDXID", id)
        .put("name", name)
        .put("downloadLocation", "NOASSERTION")
        .put("filesAnalyzed", false)
        .put("comment", comment);
  }

  private static void relate(ObjectNode document, String from, String type, String to) {
    document
        .withArrayProperty("relationships")
        .addObject()
        .put("spdxElementId", from)
        .put("relationshipType", type)
        .put("relatedSpdxElement", to);
  }

  private String timestamp() {
    return Instant.ofEpochSecond(time.getEpochSecond()).toString();
  }
}
