package dev.assay.gate.run;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.ledger.Jsons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A gate's command, with what narrows it and makes it write its reports added. */
final class Invocation {
  private final Path out;
  private final Path cache;
  private final Map<String, String> inherited;
  private final Map<String, String> variables = new HashMap<>();
  private String command;

  /** {@code out} is new and empty. */
  Invocation(Order order, Report report, Path out, Place place, Map<String, String> inherited)
      throws IOException {
    this.command = order.gate().command();
    this.out = out;
    this.cache = place.cache().orElse(out);
    this.inherited = inherited;
    variables.put("ASSAY_OUT", out.toString());
    variables.put("ASSAY_GATE_FOLDER", place.root().resolve(order.gate().folder()).toString());
    variables.put("ASSAY_COVERAGE", out.resolve("coverage").toString());
    add(report.table());
    if (place.cache().isPresent()) {
      add(report.table().table("scratch"));
    }
    if (order.asksTestsOnly()) {
      add(report.table().table("tests_only"));
    }
    if (report.measures(order.ownLines().keySet())) {
      Files.write(out.resolve("lines.json"), Jsons.bytes(order.ownLines()));
      variables.put(
          "ASSAY_FOLDERS",
          order.ownLines().keySet().stream()
              .filter(path -> report.measures(List.of(path)))
              .map(path -> ("./" + path).replaceFirst("/[^/]*$", ""))
              .distinct()
              .collect(joining(",")));
      add(report.coverage());
    }
    if (!order.focus().isAll()) {
      Files.write(out.resolve("only.json"), Jsons.bytes(order.focus().wanted()));
      report.selection(order.focus()).ifPresent(tests -> variables.put("ASSAY_TESTS", tests));
      add(report.table().table("narrow"));
    }
    if (report.table().flag("log", false)) {
      command = "{ " + command + "\n} 2>&1 | tee \"$ASSAY_OUT/log\"";
    }
  }

  private void add(Table additions) throws IOException {
    for (String tool : additions.texts("tools")) {
      Files.write(
          Files.createDirectories(out.resolve("tools")).resolve(tool),
          Resources.bytes(Invocation.class, "tools/" + tool));
    }
    for (JsonNode pair : additions.node().path("rewrite")) {
      command = command.replaceFirst(pair.path(0).asString(""), pair.path(1).asString(""));
    }
    Table env = additions.table("env");
    env.keys().forEach(name -> set(name, env.text(name)));
  }

  private void set(String name, String template) {
    String value =
        template
            .replace("{out}", out.toString())
            .replace("{tools}", out.resolve("tools").toString())
            .replace("{cache}", cache.toString());
    String existing = variables.getOrDefault(name, inherited.getOrDefault(name, ""));
    String separator =
        name.endsWith("PATH") ? ":" : name.matches(".*(OPTS|OPTIONS|FLAGS)") ? " " : "";
    variables.put(
        name, existing.isEmpty() || separator.isEmpty() ? value : value + separator + existing);
  }

  String command() {
    return command;
  }

  Map<String, String> variables() {
    return variables;
  }
}
