package dev.assay.gate.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.config.Resources;
import dev.assay.ledger.Jsons;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;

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
    rules.forEach(
        (name, text) ->
            described.addObject().put("id", name).putObject("shortDescription").put("text", text));
    ArrayNode results = run.putArray("results");
    for (Suspicion flag : flags) {
      ObjectNode result = results.addObject().put("ruleId", flag.rule()).put("level", "warning");
      // In a SARIF message, brackets make a link and braces a placeholder.
      result
          .putObject("message")
          .put(
              "text",
              flag.message().replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0"));
      ObjectNode place = result.putArray("locations").addObject().putObject("physicalLocation");
      place
          .putObject("artifactLocation")
          .put(
              "uri", URLEncoder.encode(flag.path(), UTF_8).replace("+", "%20").replace("%2F", "/"));
      place.putObject("region").put("startLine", flag.line());
    }
    return log;
  }
}
