package dev.assay.gate.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.Resources;
import dev.assay.ledger.Jsons;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Flags as a SARIF 2.1.0 log, which code-scanning services take. */
public final class Sarif {
  private Sarif() {}

  /** {@code rules} describes each rule by its name. */
  public static JsonNode of(Map<String, String> rules, List<Suspicion> flags) {
    ObjectNode log =
        Jsons.object()
            .put("version", "2.1.0")
            .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    ObjectNode run = log.putArray("runs").addObject();
    ArrayNode described =
        run.putObject("tool")
            .putObject("driver")
            .put("name", "Assay")
            .put("version", Resources.version())
            .putArray("rules");
    rules.forEach((name, text) ->
        described.addObject().put("id", name).putObject("shortDescription").put("text", text));
    ArrayNode results = run.putArray("results");
    for (Suspicion flag : flags) {
      // A viewer marks one place for each result.
      add(results, flag, new Suspicion.Place(flag.path(), flag.line()));
      flag.also().forEach(place -> add(results, flag, place));
    }
    return log;
  }

  private static void add(ArrayNode results, Suspicion flag, Suspicion.Place place) {
    ObjectNode result = results.addObject().put("ruleId", flag.rule()).put("level", "warning");
    // In a SARIF message, brackets make a link and braces a placeholder.
    result
        .putObject("message")
        .put(
            "text", flag.message().replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0"));
    ObjectNode location = result.putArray("locations").addObject().putObject("physicalLocation");
    location
        .putObject("artifactLocation")
        .put("uri", URLEncoder.encode(place.path(), UTF_8).replace("+", "%20").replace("%2F", "/"));
    location.putObject("region").put("startLine", place.line());
  }
}
