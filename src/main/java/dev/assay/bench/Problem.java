package dev.assay.bench;

import static java.util.stream.Collectors.joining;

import dev.assay.config.SizeLimit;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.context.Profile;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Records;
import dev.assay.session.Job;
import dev.assay.signal.Assessment;
import dev.assay.verify.Words;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a harness asks of {@code assay solve}: a whole task, or with {@code actions}, the next step
 * in an environment that the harness holds.
 */
public final class Problem {
  private static final SizeLimit LIMIT = new SizeLimit(16);
  private static final Set<String> FIELDS =
      Set.of("task", "context", "profile", "model", "actions", "history", "with_patch");
  private static final Pattern ANSWER_FIELD =
      Pattern.compile(
          "(?!.*_(format|type|instructions?|choices|options|behaviou?r|path)$)(.*_)?(solutions?|answers?|gold|golden|oracle|patch|hints?|rubrics?|annotator|ground_?truth|(fail|pass)_to_pass|test_data|eval_script|evaluation_criteria|expected|correct|reference_(output|answer)s?)(_.*)?|label");

  /** How harnesses that follow LiteLLM spell the providers that Assay has another name for. */
  static final Map<String, String> PROVIDER_ALIASES =
      Map.of(
          "gemini",
          "google",
          "nvidia_nim",
          "nvidia",
          "lm_studio",
          "lmstudio",
          "ollama_chat",
          "ollama",
          "zai",
          "glm",
          "hosted_vllm",
          "local");

  private final String task;
  private final Profile profile;
  private final Optional<String> model;
  private final Optional<Choosing> choosing;
  private final List<String> withheld = new ArrayList<>();
  private final boolean wantsAPatch;

  public static Problem read(InputStream in, String name) throws IOException {
    byte[] bytes = LIMIT.require(in, name);
    JsonNode json;
    try {
      json = Jsons.MAPPER.readTree(bytes);
    } catch (JacksonException e) {
      throw new UsageException(name + " is not JSON: " + e.getOriginalMessage(), e);
    }
    return new Problem(new Table(json, name, "").only(FIELDS));
  }

  private Problem(Table problem) {
    String own = textOf(withoutAnswers(problem.node().path("task")));
    if (own.isBlank()) {
      throw new UsageException(problem.file() + " has no task");
    }
    JsonNode context = withoutAnswers(problem.node().path("context"));
    List<Choosing.Action> actions =
        problem.tables("actions").stream().map(Choosing.Action::of).toList();
    String whole = own + (textOf(context).isBlank() ? "" : "\n\n" + textOf(context));
    task = whole;
    profile =
        problem
            .optionalText("profile")
            .map(Profile::named)
            .orElseGet(() ->
                Profile.fitting(
                    whole + " " + actions.stream().map(Choosing.Action::name).toList()));
    model = problem.optionalText("model");
    wantsAPatch = problem.flag("with_patch", false);
    choosing =
        actions.isEmpty()
            ? Optional.empty()
            : Optional.of(
                new Choosing(
                    own,
                    context,
                    actions,
                    problem.tables("history").stream().map(Table::node).toList()));
  }

  private JsonNode withoutAnswers(JsonNode node) {
    if (node instanceof ObjectNode object) {
      List<String> answers =
          object
              .propertyStream()
              .map(Map.Entry::getKey)
              .filter(key ->
                  ANSWER_FIELD
                      .matcher(
                          key.replaceAll("(?<=[a-z])(?=[A-Z])|\\W", "_").toLowerCase(Locale.ROOT))
                      .matches())
              .toList();
      object.remove(answers);
      withheld.addAll(answers);
    }
    node.forEach(this::withoutAnswers);
    return node;
  }

  static String textOf(JsonNode node) {
    return node.isObject()
        ? node.propertyStream()
            .map(field -> field.getKey() + ": " + plain(field.getValue()))
            .collect(joining("\n\n"))
        : plain(node);
  }

  static String plain(JsonNode node) {
    return node.isContainer() ? node.toString() : node.asString("");
  }

  /** The model as Assay names it. A harness writes {@code provider/id}. */
  public Optional<String> model(Predicate<String> isProvider) {
    return model.map(name -> {
      String[] parts = name.split("/", 2);
      String provider = PROVIDER_ALIASES.getOrDefault(parts[0], parts[0]);
      return parts.length == 2 && isProvider.test(provider) ? provider + ":" + parts[1] : name;
    });
  }

  public boolean wantsAPatch() {
    return wantsAPatch;
  }

  public boolean isAStep() {
    return choosing.isPresent();
  }

  public Job job() {
    return new Job.Benchmark(task, profile, choosing.map(Choosing::brief).orElse(""));
  }

  /** What the harness is told of the run. */
  public ObjectNode answer(Records run) {
    String text = Summaries.answerOf(run);
    ObjectNode answer =
        Jsons.object()
            .put("type", "answer")
            .put("run", run.start().run())
            .put("stop", run.last(RunEnded.class).map(end -> Words.of(end.stop())).orElse("error"))
            .put("message", run.last(RunEnded.class).map(RunEnded::message).orElse(""))
            .put(
                "verdict",
                run.last(VerdictReached.class)
                    .map(reached -> Words.of(reached.verdict()))
                    .orElse("unproven"))
            .put("score", new Assessment(run).score())
            .put("text", text)
            .putPOJO("withheld", withheld.stream().distinct().toList())
            .putPOJO("usage", Totals.of(run));
    choosing
        .flatMap(step -> step.choice(text))
        .ifPresent(choice -> answer.putPOJO("action", choice));
    return answer;
  }
}
