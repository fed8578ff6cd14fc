package dev.assay.model;

import static dev.assay.model.Arriving.string;
import static dev.assay.model.Arriving.tokens;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Usage;
import dev.assay.projection.Message;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Google's {@code streamGenerateContent}, by {@code google/genai/types.py} and {@code models.py} in
 * its Python SDK 3.12. The service caches a repeated beginning by itself.
 */
final class Gemini implements Protocol {
  private static final String SIGNATURE = "thoughtSignature";
  // Google's stand-in for the signature of a call that another model made.
  private static final String UNSIGNED =
      Base64.getEncoder().encodeToString("skip_thought_signature_validator".getBytes(UTF_8));

  @Override
  public String path(String model) {
    return "models/" + model + ":streamGenerateContent?alt=sse";
  }

  @Override
  public Map<String, String> headers(String key) {
    return key.isEmpty() ? Map.of() : Map.of("x-goog-api-key", key);
  }

  @Override
  public Sampling accepted(Sampling wanted, Facts facts) {
    return wanted;
  }

  @Override
  public ObjectNode opening(Opening opening) {
    ObjectNode request = Jsons.object();
    request.putObject("systemInstruction").putArray("parts").add(text(opening.instructions()));
    ObjectNode generation = request.putObject("generationConfig");
    opening.sampling().putIn(generation, "topP");
    if (opening.tools().isEmpty() && opening.facts().doesReason()) {
      generation.putObject("thinkingConfig").put("thinkingLevel", "LOW");
    }
    if (!opening.tools().isEmpty()) {
      ArrayNode functions = request.putArray("tools").addObject().putArray("functionDeclarations");
      opening
          .tools()
          .forEach(tool ->
              functions
                  .addObject()
                  .put("name", tool.name())
                  .put("description", tool.description())
                  .set("parametersJsonSchema", tool.parameters()));
    }
    request.putArray("contents");
    return request;
  }

  private static JsonNode text(String text) {
    return Jsons.object().put("text", text);
  }

  private static JsonNode content(String role, Stream<JsonNode> parts) {
    ObjectNode content = Jsons.object().put("role", role);
    parts.forEach(content.putArray("parts")::add);
    return content;
  }

  @Override
  public JsonNode user(Message.User user) {
    return content(
        "user",
        Stream.concat(
            user.images().stream()
                .map(image ->
                    Jsons.object()
                        .set(
                            "inlineData",
                            Jsons.object()
                                .put("mimeType", image.mediaType())
                                .put("data", Replies.data(image)))),
            Stream.of(text(user.text()))));
  }

  @Override
  public List<JsonNode> assistant(ModelReplied reply, boolean isOwn) {
    List<JsonNode> parts =
        Replies.parts(
            reply,
            isOwn,
            part -> part.has("functionCall"),
            Gemini::text,
            (call, part) -> {
              ObjectNode written = part.asObject().deepCopy();
              written
                  .putObject("functionCall")
                  .put("id", call.id())
                  .put("name", Replies.tool(call))
                  .set("args", Replies.arguments(call));
              // Of the calls of one reply, only the first is signed.
              return call.equals(reply.calls().getFirst()) && !part.has(SIGNATURE)
                  ? written.put(SIGNATURE, UNSIGNED)
                  : written;
            });
    return List.of(content("model", parts.stream()));
  }

  @Override
  public List<JsonNode> results(SequencedMap<Call, String> results) {
    return List.of(
        content(
            "user",
            results.entrySet().stream()
                .map(result -> {
                  ObjectNode part = Jsons.object();
                  part.putObject("functionResponse")
                      .put("id", result.getKey().id())
                      .put("name", Replies.tool(result.getKey()))
                      .putObject("response")
                      .put("output", result.getValue());
                  return part;
                })));
  }

  @Override
  public Assembly assembly(Arriving reply) {
    return new Parts(reply);
  }

  @Override
  public String cataloguePath() {
    return "models?pageSize=1000";
  }

  @Override
  public Stream<Offer> offers(JsonNode catalogue) {
    return catalogue
        .path("models")
        .valueStream()
        .filter(model ->
            model.path("supportedGenerationMethods").toString().contains("\"generateContent\""))
        .map(model ->
            new Offer(
                string(model, "name").replaceFirst("^models/", ""),
                new Facts(
                    Offer.count(model, "/inputTokenLimit"),
                    Offer.count(model, "/outputTokenLimit"),
                    null,
                    null,
                    null)));
  }

  private static final class Parts implements Assembly {
    private final Arriving reply;
    private final List<Pieces> kept = new ArrayList<>();

    Parts(Arriving reply) {
      this.reply = reply;
      reply.keep(() ->
          kept.stream().anyMatch(part -> part.start().has(SIGNATURE))
              ? kept.stream().map(Pieces::whole).toList()
              : List.of());
    }

    @Override
    public void accept(JsonNode chunk) {
      JsonNode candidate = chunk.path("candidates").path(0);
      candidate.at("/content/parts").forEach(this::part);
      JsonNode usage = chunk.path("usageMetadata");
      Long input = tokens(usage.path("promptTokenCount"));
      if (input != null) {
        // A count of zero is left out, and thoughts are billed as output.
        long output =
            Stream.of("candidatesTokenCount", "thoughtsTokenCount")
                .mapToLong(field -> requireNonNullElse(tokens(usage.path(field)), 0L))
                .sum();
        reply.count(
            new Usage(input, output, tokens(usage.path("cachedContentTokenCount")), null, null));
      }
      String blocked = string(chunk.path("promptFeedback"), "blockReason");
      String finish = string(candidate, "finishReason");
      if (!blocked.isEmpty()) {
        reply.end(Arriving.Ending.FILTERED, blocked);
      } else if (!finish.isEmpty() && !finish.equals("FINISH_REASON_UNSPECIFIED")) {
        reply.end(
            switch (finish) {
              case "STOP" -> Arriving.Ending.WHOLE;
              case "MAX_TOKENS", "CONTINUATION" -> Arriving.Ending.CUT;
              default ->
                  finish.matches(".*(MALFORMED|TOOL_CALL|SIGNATURE|OTHER).*")
                      ? Arriving.Ending.BROKEN
                      : Arriving.Ending.FILTERED;
            },
            finish);
      }
    }

    private void part(JsonNode part) {
      String signature = string(part, SIGNATURE);
      String text = string(part, "text");
      ObjectNode copy =
          signature.isEmpty() ? Jsons.object() : Jsons.object().put(SIGNATURE, signature);
      reply.grow(signature.length());
      if (part.has("functionCall")) {
        JsonNode call = part.path("functionCall");
        reply
            .call()
            .named(string(call, "id"), string(call, "name"))
            .append(call.has("args") ? call.path("args").toString() : "{}");
        copy.putObject("functionCall");
        kept.add(new Pieces(copy));
      } else if (part.path("thought").asBoolean(false)) {
        reply.grow(text.length());
      } else if (!text.isEmpty() || !signature.isEmpty()) {
        reply.say(text);
        // A signed part has to stay a part of its own.
        if (signature.isEmpty()
            && !kept.isEmpty()
            && kept.getLast().start().size() == 1
            && kept.getLast().start().has("text")) {
          kept.getLast().append("text", text);
        } else {
          kept.add(new Pieces(copy.put("text", text)));
        }
      }
    }
  }
}
