package dev.assay.bench;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Table;
import dev.assay.context.Keywords;
import dev.assay.ledger.Jsons;
import dev.assay.projection.Conversation;
import dev.assay.projection.Standing;
import dev.assay.tool.Untrusted;
import dev.assay.verify.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One step in a harness's own environment: what the model is shown, and the action in its reply.
 *
 * @param history each an action, absent at the start, and the observation after it
 */
record Choosing(String task, JsonNode context, List<Action> actions, List<JsonNode> history) {
  private static final int SHORTLIST = 5;
  private static final int HISTORY_CHARACTERS = 60_000;
  private static final int LONGEST_OBSERVATION = 30_000;
  private static final int FOLDED = 300;
  private static final ObjectReader LENIENT =
      Jsons.MAPPER
          .reader()
          .withFeatures(
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  private static final int MOST_BRACES = 200;

  /** Something that the environment can do. One that {@code speaks} sends a message to its user. */
  record Action(
      String name, String description, JsonNode parameters, boolean finishes, boolean speaks) {
    static Action of(Table table) {
      return new Action(
          table.text("name"),
          table.optionalText("description").orElse(""),
          table.table("parameters").node(),
          table.flag("finishes", false),
          table.flag("speaks", false));
    }

    List<String> required() {
      return parameters.path("required").valueStream().map(item -> item.asString("")).toList();
    }

    List<String> keys() {
      return parameters.path("properties").propertyStream().map(Map.Entry::getKey).toList();
    }
  }

  /** The action to take, with what was mended in it. */
  record Choice(String name, ObjectNode arguments, List<String> repairs) {}

  String brief() {
    return Stream.of(
            "You act in an environment, one action at a time, and none of your tools reaches it."
                + " Choose the next action. End your reply with it as one JSON object: {\"name\":"
                + " \"…\", \"arguments\": {…}}",
            Standing.listed(
                "Likely actions, though you may take any", shortlist().map(this::hinted).toList()),
            Standing.listed(
                "All actions",
                actions.stream()
                    .map(action ->
                        action.name
                            + (action.finishes ? " (ends the task)" : "")
                            + ": "
                            + action.description
                            + " "
                            + action.parameters)
                    .toList()),
            history.isEmpty() ? "" : Untrusted.from("the environment so far", folded()),
            isStuck() ? "Your last action changed nothing. Take another." : "")
        .filter(part -> !part.isEmpty())
        .collect(joining("\n\n"));
  }

  private JsonNode latest() {
    return history.isEmpty() ? MissingNode.getInstance() : history.getLast().path("observation");
  }

  private boolean isStuck() {
    return history.size() >= 2
        && latest().equals(history.get(history.size() - 2).path("observation"));
  }

  private Stream<Action> shortlist() {
    String idle = isStuck() ? history.getLast().at("/action/name").asString("") : "";
    List<Action> open =
        actions.stream()
            .filter(action -> !action.name.equals(idle) && (!action.finishes || history.size() > 1))
            .toList();
    Function<Action, String> words = action -> action.name + " " + action.description;
    return Stream.concat(
            Keywords.rank(Problem.plain(latest()), open, words).stream().limit(SHORTLIST - 2),
            Keywords.rank(task, open, words).stream())
        .distinct()
        .limit(SHORTLIST);
  }

  private String hinted(Action action) {
    return action.name
        + action.required().stream()
            .map(key ->
                key
                    + known(key)
                        .map(value -> "=" + Conversation.clip(value.toString(), 80))
                        .orElse(""))
            .collect(joining(", ", "(", ")"));
  }

  /** The latest steps whole, and the earlier ones cut down to what bears on the task. */
  private String folded() {
    Deque<String> steps = new ArrayDeque<>();
    Set<String> wanted = Keywords.of(task);
    int room = HISTORY_CHARACTERS;
    for (int at = history.size() - 1; at >= 0 && room > -HISTORY_CHARACTERS; at--) {
      JsonNode step = history.get(at);
      String seen = Conversation.clip(Problem.plain(step.path("observation")), LONGEST_OBSERVATION);
      String telling =
          seen.length() <= Math.max(room, FOLDED)
              ? seen
              : "[shortened] "
                  + Conversation.clip(
                      seen.lines()
                          .sorted(
                              Comparator.comparing(
                                  line -> Collections.disjoint(Keywords.of(line), wanted)))
                          .limit(3)
                          .collect(joining("\n")),
                      FOLDED);
      steps.addFirst(
          (step.hasNonNull("action")
                  ? "Action "
                      + at
                      + ": "
                      + Conversation.clip(step.path("action").toString(), room > 0 ? 4000 : FOLDED)
                      + "\n"
                  : "")
              + "Observation: "
              + telling);
      room -= steps.getFirst().length();
    }
    return (steps.size() < history.size()
            ? "[" + Words.count(history.size() - steps.size(), "earlier step") + " left out]\n"
            : "")
        + String.join("\n", steps);
  }

  /** The one value that the latest observation, or else the context, has under that very key. */
  private Optional<JsonNode> known(String key) {
    JsonNode seen =
        latest().isString() ? Jsons.parse(latest().asString("")).orElse(latest()) : latest();
    return Stream.of(seen, context)
        .map(state -> Set.copyOf(state.findValues(key)))
        .filter(values -> !values.isEmpty())
        .findFirst()
        .filter(values -> values.size() == 1)
        .map(values -> values.iterator().next())
        .filter(value -> value.isValueNode() && !value.isNull());
  }

  /**
   * Nothing if the reply gives no action. Only spelling is mended, and never a guess made at what
   * was meant, since an action may not be one that can be taken back.
   */
  Optional<Choice> choice(String reply) {
    return written(reply)
        .map(this::mended)
        .or(() ->
            actions.stream()
                .filter(action ->
                    action.speaks
                        && action.keys().size() == 1
                        && !reply.isBlank()
                        && !reply.strip().matches("(?s)[{`].*|.*[}`]"))
                .findFirst()
                .map(action ->
                    new Choice(
                        action.name,
                        Jsons.object().put(action.keys().getFirst(), reply.strip()),
                        List.of("plain words were sent as a message"))))
        .or(() ->
            actions.stream()
                .filter(action -> !action.finishes && bare(reply).equals(bare(action.name)))
                .findFirst()
                .map(action -> mended(Jsons.object().put("name", action.name))));
  }

  /** The JSON object with a name that ends the reply, or else begins it. */
  private static Optional<JsonNode> written(String reply) {
    Optional<JsonNode> found = Optional.empty();
    int tries = 0;
    for (int at = reply.indexOf('{');
        at >= 0 && tries++ < MOST_BRACES;
        at = reply.indexOf('{', at + 1)) {
      try (JsonParser parser = LENIENT.createParser(reply.substring(at))) {
        JsonNode node = LENIENT.readTree(parser);
        int from = at;
        at += (int) parser.currentLocation().getCharOffset() - 1;
        JsonNode call = node.path("action").isObject() ? node.path("action") : node;
        // One in the middle of a sentence may be one that the model declines to take.
        boolean standsApart =
            reply.substring(at + 1).matches("[\\s`.]*")
                || reply.substring(0, from).matches("\\s*(```\\w*\\s*)?");
        found =
            standsApart && first(call, "name", "action", "tool").isString()
                ? Optional.of(call)
                : found;
      } catch (JacksonException _) {
        // A brace in prose.
      }
    }
    return found;
  }

  private static JsonNode first(JsonNode node, String... keys) {
    return Stream.of(keys)
        .filter(node::has)
        .map(node::get)
        .findFirst()
        .orElse(MissingNode.getInstance());
  }

  private Choice mended(JsonNode call) {
    List<String> repairs = new ArrayList<>();
    String name =
        respelled(
            first(call, "name", "action", "tool").asString(""),
            actions.stream().map(Action::name).toList(),
            repairs);
    Optional<Action> action = actions.stream().filter(each -> each.name.equals(name)).findFirst();
    JsonNode given = first(call, "arguments", "args", "parameters");
    ObjectNode arguments = Jsons.object();
    (given.isString() ? Jsons.parse(given.asString("")).orElse(given) : given)
        .forEachEntry((key, value) ->
            arguments.set(
                respelled(key, action.map(Action::keys).orElse(List.of()), repairs), value));
    // An argument under a name that is not known may be the missing one, with another value.
    for (String key :
        action
            .filter(each ->
                arguments.propertyStream().allMatch(field -> each.keys().contains(field.getKey())))
            .map(Action::required)
            .orElse(List.of())) {
      known(key)
          .filter(_ -> !arguments.has(key))
          .ifPresent(value -> {
            arguments.set(key, value);
            repairs.add(key + " was taken from what was observed");
          });
    }
    return new Choice(name, arguments, repairs);
  }

  private static String respelled(String word, List<String> right, List<String> repairs) {
    List<String> near = right.stream().filter(each -> bare(each).equals(bare(word))).toList();
    if (right.contains(word) || near.size() != 1) {
      return word;
    }
    repairs.add(word + " was read as " + near.getFirst());
    return near.getFirst();
  }

  private static String bare(String word) {
    return word.toLowerCase(Locale.ROOT)
        .replaceFirst("^functions\\.", "")
        .replaceAll("[^\\p{L}\\p{N}]", "")
        .replaceFirst("s$", "");
  }
}
