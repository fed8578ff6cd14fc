package dev.assay.team;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Event.TeamPlanned;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.TeamTask;
import dev.assay.model.ToolSpec;
import dev.assay.tool.Arguments;
import dev.assay.tool.Effect;
import dev.assay.tool.Result;
import dev.assay.tool.Schema;
import dev.assay.tool.Tool;
import dev.assay.tool.ToolException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Takes the planner's graph of tasks, once it is known to be one that can be carried out. */
record PlanTasks(Ledger ledger) implements Tool {
  private static final int MOST_TASKS = 32;

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required(
            "tasks",
            Schema.listOf(
                new Schema()
                    .required("name", Schema.text("One word"))
                    .required("text", Schema.text())
                    .optional(
                        "needs",
                        Schema.listOf(Schema.text("The name of a task that must land first")))
                    .optional("files", Schema.listOf(Schema.text("A path that it changes")))
                    .node()))
        .of("plan_tasks", "Give the whole plan.");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    Map<String, TeamTask> tasks = new LinkedHashMap<>();
    Map<String, List<String>> files = new HashMap<>();
    for (JsonNode item : arguments.list("tasks")) {
      Arguments task = new Arguments(item);
      String name = task.text("name");
      if (!name.matches("[\\w-]{1,40}")
          || task.text("text").isBlank()
          || tasks.put(name, new TeamTask(name, task.text("text"), texts(item.path("needs"))))
              != null) {
        throw new ToolException(
            "The task " + name + " needs some text, and a name of one word that no other has.");
      }
      files.put(name, texts(item.path("files")));
    }
    if (tasks.isEmpty() || tasks.size() > MOST_TASKS) {
      throw new ToolException("A plan has from 1 to " + MOST_TASKS + " tasks.");
    }
    Map<String, Set<String>> before = new LinkedHashMap<>();
    for (String name : tasks.keySet()) {
      follow(name, tasks, new ArrayList<>(), before);
    }
    List<TeamTask> ordered = before.keySet().stream().map(tasks::get).toList();
    boolean gains =
        ordered.stream()
            .anyMatch(one ->
                ordered.stream()
                    .anyMatch(other -> canOverlap(one.name(), other.name(), before, files)));
    return new Prepared(() -> {
      ledger.append(
          Provenance.MODEL,
          new TeamPlanned(
              gains
                  ? ordered
                  : List.of(
                      new TeamTask(
                          "whole",
                          ordered.stream().map(TeamTask::text).collect(joining("\n\n")),
                          List.of()))));
      return Result.of(
          gains
              ? "The plan is taken."
              : "No two of those can be worked on at once, so one agent will do them all.");
    });
  }

  private static List<String> texts(JsonNode list) {
    return list.valueStream().map(item -> item.asString("")).distinct().toList();
  }

  /** Adds a task to {@code before} after all that it needs, with the names of those. */
  private static Set<String> follow(
      String name, Map<String, TeamTask> tasks, List<String> path, Map<String, Set<String>> before)
      throws ToolException {
    TeamTask task = tasks.get(name);
    if (task == null) {
      throw new ToolException(
          "The task " + path.getLast() + " needs " + name + ", which is not in the plan.");
    } else if (path.contains(name)) {
      throw new ToolException(
          "The plan has a cycle: "
              + String.join(" needs ", path.subList(path.indexOf(name), path.size()))
              + " needs "
              + name
              + ".");
    } else if (!before.containsKey(name)) {
      Set<String> all = new HashSet<>(task.needs());
      path.add(name);
      for (String need : task.needs()) {
        all.addAll(follow(need, tasks, path, before));
      }
      path.removeLast();
      before.put(name, all);
    }
    return requireNonNull(before.get(name));
  }

  private static boolean canOverlap(
      String one, String other, Map<String, Set<String>> before, Map<String, List<String>> files) {
    return !one.equals(other)
        && !requireNonNull(before.get(one)).contains(other)
        && !requireNonNull(before.get(other)).contains(one)
        && Collections.disjoint(requireNonNull(files.get(one)), requireNonNull(files.get(other)));
  }
}
