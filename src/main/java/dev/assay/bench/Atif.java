package dev.assay.bench;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.HistoryCompacted;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonSteered;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolDenied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Records;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A run in Harbor's Agent Trajectory Interchange Format. */
final class Atif {
  private final ArrayNode steps = Jsons.MAPPER.createArrayNode();
  private final Map<String, ObjectNode> stepOfCall = new HashMap<>();

  private Atif() {}

  static ObjectNode of(Records run, Totals totals) {
    Atif atif = new Atif();
    run.all().forEach(atif::accept);
    ObjectNode trajectory =
        Jsons.object().put("schema_version", "ATIF-v1.6").put("session_id", run.start().run());
    trajectory
        .putObject("agent")
        .put("name", "assay")
        .put("version", run.start().version())
        .put("model_name", run.start().model());
    trajectory.set("steps", atif.steps);
    metrics(trajectory.putObject("final_metrics"), "total_", totals)
        .put("total_steps", atif.steps.size());
    return trajectory;
  }

  private static ObjectNode metrics(ObjectNode node, String prefix, Totals totals) {
    return node.put(prefix + "prompt_tokens", totals.inputTokens())
        .put(prefix + "completion_tokens", totals.outputTokens())
        .put(prefix + "cached_tokens", totals.cachedTokens())
        .put(prefix + "cost_usd", totals.costUsd());
  }

  private void accept(Entry entry) {
    switch (entry.event()) {
      case RunStarted run -> step(entry, "user", run.task());
      case PersonSteered steer -> step(entry, "user", steer.text());
      case PromptSet prompt -> step(entry, "system", prompt.text());
      case ContextGiven given -> step(entry, "system", given.text());
      case FeedbackSent feedback -> step(entry, "system", feedback.text());
      case HistoryCompacted compacted -> step(entry, "system", compacted.text());
      case ModelReplied reply -> replied(step(entry, "agent", reply.text()), reply);
      case ToolFinished done -> observed(done.call(), done.output());
      case ToolDenied denied -> observed(denied.call(), "Denied: " + denied.reason());
      default -> {}
    }
  }

  private ObjectNode step(Entry entry, String source, String message) {
    ObjectNode step =
        steps
            .addObject()
            .put("step_id", steps.size())
            .put("timestamp", entry.time().toString())
            .put("source", source)
            .put("message", message);
    step.putObject("extra").put("record", entry.seq());
    return step;
  }

  private void replied(ObjectNode step, ModelReplied reply) {
    Optional.ofNullable(reply.origin()).ifPresent(origin -> step.put("model_name", origin.model()));
    Optional.ofNullable(reply.reasoning())
        .ifPresent(reasoning -> step.put("reasoning_content", reasoning.text()));
    metrics(step.putObject("metrics"), "", Totals.of(List.of(Optional.ofNullable(reply.usage()))));
    for (Event.Call call : reply.calls()) {
      stepOfCall.put(call.id(), step);
      step.withArrayProperty("tool_calls")
          .addObject()
          .put("tool_call_id", call.id())
          .put("function_name", call.tool())
          .set(
              "arguments",
              Jsons.parse(call.arguments())
                  .filter(JsonNode::isObject)
                  .orElseGet(() -> Jsons.object().put("malformed", call.arguments())));
    }
  }

  private void observed(String call, String content) {
    Optional.ofNullable(stepOfCall.remove(call))
        .ifPresent(step ->
            step.withObjectProperty("observation")
                .withArrayProperty("results")
                .addObject()
                .put("source_call_id", call)
                .put("content", content));
  }
}
