package dev.assay.bench;

import dev.assay.context.Profile;
import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.ledger.Topic;
import dev.assay.projection.Conversation;
import dev.assay.signal.Assessment;
import dev.assay.signal.Card;
import dev.assay.verify.Sha256;
import dev.assay.verify.Words;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The small documents of a trace. No local evidence is a benchmark's score, so none is ever ready
 * to submit.
 */
record Summaries(Records run, Assessment assessment, Totals totals) {
  private static final int FORMAT = 1;
  private static final int MOST_OBSERVATIONS = 40;
  private static final List<String> OFFICIAL = List.of("benchmark_score", "successful_sessions");

  private ObjectNode head() {
    return Jsons.object().put("v", FORMAT).put("run", run.start().run());
  }

  private String verdict() {
    return run.last(VerdictReached.class)
        .map(reached -> Words.of(reached.verdict()))
        .orElse("unproven");
  }

  private Stop stop() {
    return run.last(RunEnded.class).map(RunEnded::stop).orElse(Stop.UNFINISHED);
  }

  /** The model's last words, unless it was cut off in the middle of its work. */
  static String answerOf(Records run) {
    return run.last(ModelReplied.class)
        .filter(reply -> reply.calls().isEmpty())
        .map(ModelReplied::text)
        .orElse("");
  }

  ObjectNode summary() {
    return head()
        .put("assay", run.start().version())
        .put("model", run.start().model())
        .put("profile", Profile.of(run).name())
        .put("task", run.start().task())
        .put("stop", Words.of(stop()))
        .put("verdict", verdict())
        .put("answer", answerOf(run))
        .put(
            "elapsed_ms",
            Duration.between(run.get(1).time(), run.get(run.size()).time()).toMillis())
        .put("score", assessment.score())
        .putPOJO("defects", assessment.defects())
        .putPOJO("signals", assessment.lines())
        .putPOJO("usage", totals)
        .putPOJO("usage_by_model", Totals.byModel(run))
        .putPOJO("experience_card", assessment.card())
        .put("used_experience", usedExperience());
  }

  private boolean usedExperience() {
    return run.every(ContextGiven.class).stream()
        .anyMatch(given -> given.topic() == Topic.EXPERIENCE || given.topic() == Topic.MEMORY);
  }

  ObjectNode changeEvaluation() {
    return head().setAll(Jsons.MAPPER.<ObjectNode>valueToTree(assessment.changeEvaluation()));
  }

  /** Task, context and answer as one bounded record. */
  ObjectNode compiled() {
    ObjectNode record = head().put("task", run.start().task());
    ObjectNode context =
        record
            .putObject("context")
            .put("verdict", verdict())
            .putPOJO("experience_card", assessment.card())
            .putPOJO("usage", totals);
    ArrayNode observations = context.putArray("observations");
    List<Entry> calls = run.entries(ToolFinished.class);
    for (Entry entry : calls.subList(Math.max(0, calls.size() - MOST_OBSERVATIONS), calls.size())) {
      ToolFinished done = (ToolFinished) entry.event();
      observations
          .addObject()
          .put("record", entry.seq())
          .put("tool", done.tool())
          .put("subject", Conversation.clip(done.subject(), 300))
          .put("ok", done.ok())
          .put("output", Conversation.clip(done.output(), 1000));
    }
    return record.put("answer", answerOf(run));
  }

  /** The columns are those of Exgentic's results, which the leaderboard is made from. */
  ObjectNode leaderboardDraft() {
    Card.Effort effort = assessment.card().effort();
    ObjectNode draft = unready().put("used_experience", usedExperience());
    ObjectNode row =
        draft
            .putObject("row")
            .put("agent_name", "assay")
            .put("benchmark_name", Profile.of(run).name())
            .put("model_name", run.start().model())
            .put("total_sessions", 1)
            .put("average_steps", effort.steps())
            .put("average_action_count", effort.toolCalls())
            .put("average_invalid_action_count", effort.invalidCalls())
            .put("average_agent_cost", totals.costUsd())
            .put("total_agent_cost", totals.costUsd());
    OFFICIAL.forEach(row::putNull);
    return draft;
  }

  ObjectNode manifest(Map<String, String> digests) {
    ObjectNode manifest = unready().put("ledger_head", Sha256.of(run.line(run.size())));
    ArrayNode files = manifest.putArray("files");
    digests.forEach((name, digest) -> files.addObject().put("path", name).put("sha256", digest));
    return manifest;
  }

  private ObjectNode unready() {
    return head().put("submissionReady", false).putPOJO("missing_official_fields", OFFICIAL);
  }
}
