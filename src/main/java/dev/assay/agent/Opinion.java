package dev.assay.agent;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.config.Resources;
import dev.assay.exec.Cancellation;
import dev.assay.gate.audit.Suspicion;
import dev.assay.gate.change.Change;
import dev.assay.gate.change.FileChange;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Scrubber;
import dev.assay.model.Model;
import dev.assay.model.ModelException;
import dev.assay.projection.Conversation;
import dev.assay.projection.Message;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Asks a model for the two flags that take understanding. They are its opinion, and say so. */
public final class Opinion {
  public static final Map<String, String> RULES =
      Collections.unmodifiableMap(
          new TreeMap<>(
              Map.of(
                  "goal-not-fixed", "In a model's opinion, the change does not do what it says",
                  "mock-hides-bug", "In a model's opinion, a mock stands where the fault is")));

  private static final int LONGEST_DIFF = 60_000;

  private Opinion() {}

  public static List<Suspicion> of(Change change, Model model, Scrubber scrubber)
      throws ModelException {
    String diff =
        change.files().stream().map(file -> file.diff().numbered()).collect(joining("\n\n"));
    String question =
        scrubber.scrub(
            "Goal: "
                + (change.intent().isBlank() ? "not stated" : change.intent())
                + "\n\n"
                + diff);
    String reply =
        model
            .reply(
                List.of(
                    new Message.Instructions(Resources.text(Opinion.class, "opinion.txt")),
                    new Message.User(Conversation.clip(question, LONGEST_DIFF))),
                List.of(),
                _ -> {},
                new Cancellation())
            .text();
    JsonNode flags =
        Jsons.parse(
                reply.substring(
                    Math.max(0, reply.indexOf('{')),
                    Math.max(reply.indexOf('{'), reply.lastIndexOf('}')) + 1))
            .map(answer -> answer.path("flags"))
            .filter(JsonNode::isArray)
            .orElseThrow(() ->
                new ModelException(
                    ModelException.Kind.FINAL,
                    "The judge did not answer in the form that it was asked for"));
    Set<String> paths = change.files().stream().map(FileChange::path).collect(toSet());
    return flags
        .valueStream()
        .filter(flag ->
            RULES.containsKey(flag.path("rule").asString(""))
                && paths.contains(flag.path("path").asString("")))
        .map(flag ->
            new Suspicion(
                flag.path("rule").asString(""),
                flag.path("path").asString(""),
                Math.max(1, flag.path("line").asInt(0)),
                "the judge says: " + Conversation.clip(flag.path("why").asString(""), 400),
                List.of()))
        .toList();
  }
}
