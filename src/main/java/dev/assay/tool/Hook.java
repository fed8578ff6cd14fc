package dev.assay.tool;

import dev.assay.config.Settings;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.ledger.Jsons;
import dev.assay.verify.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import tools.jackson.databind.JsonNode;

/**
 * A command that is run at some moment of a task.
 *
 * @param tools the names of the tools that it is run for
 * @param isTheProjects whether it runs in the sandbox, as the model could have changed what it
 *     starts
 */
public record Hook(
    Moment moment, String command, Pattern tools, Duration timeout, boolean isTheProjects) {
  private static final int DEFAULT_TIMEOUT_SEC = 60;

  /** When a hook runs. */
  public enum Moment {
    PROMPT,
    BEFORE_TOOL,
    AFTER_TOOL,
    STOP
  }

  /** The person's, then the project's. Throws for a mistake in either. */
  public static List<Hook> configured(Settings settings) {
    List<Hook> hooks = new ArrayList<>();
    for (Settings.Layer layer : List.of(Settings.Layer.USER, Settings.Layer.PROJECT)) {
      Table table = settings.hooks(layer);
      for (String key : table.keys()) {
        table.only(Arrays.stream(Moment.values()).map(Words::of).toList());
        JsonNode given = table.node().path(key);
        for (JsonNode each : given.isArray() ? given.valueStream().toList() : List.of(given)) {
          hooks.add(
              of(
                  Words.find(Moment.class, key).orElseThrow(),
                  new Table(
                      each.isObject() ? each : Jsons.object().set("command", each),
                      table.file(),
                      table.prefix() + key + "."),
                  layer == Settings.Layer.PROJECT));
        }
      }
    }
    return hooks;
  }

  private static Hook of(Moment moment, Table hook, boolean isTheProjects) {
    hook.only(
        moment == Moment.PROMPT || moment == Moment.STOP
            ? List.of("command", "timeout_sec")
            : List.of("command", "timeout_sec", "tools"));
    if (hook.text("command").isBlank()) {
      throw new UsageException(hook.where("command") + " is empty");
    }
    try {
      return new Hook(
          moment,
          hook.text("command"),
          Pattern.compile(hook.optionalText("tools").orElse(".*")),
          Duration.ofSeconds(hook.count("timeout_sec", DEFAULT_TIMEOUT_SEC)),
          isTheProjects);
    } catch (PatternSyntaxException e) {
      throw new UsageException(
          hook.where("tools") + " is no valid regular expression: " + e.getDescription(), e);
    }
  }
}
