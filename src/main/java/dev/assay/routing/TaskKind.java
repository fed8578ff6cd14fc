package dev.assay.routing;

import java.util.Arrays;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sorts of task that a model may be better or worse at. */
public enum TaskKind {
  DOCS("readme|document\\w*|docs?|docstrings?|changelog"),
  TEST("(?:add|write|missing|more)(?: \\w+){0,2} tests?|coverage"),
  REFACTOR("refactor\\w*|rename|extract|simplify|move|deduplicate|clean up|split"),
  FIX("fix\\w*|bugs?|fail\\w*|crash\\w*|broken|wrong\\w*|error|regression|repair|mend"),
  FEATURE("add|implement|support|create|build");

  private final String words;

  TaskKind(String words) {
    this.words = words;
  }

  /** A task usually leads with what it is, so the earliest telling word decides. */
  public static TaskKind of(String task) {
    return Arrays.stream(values())
        .min(Comparator.comparingInt(kind -> kind.firstIn(task)))
        .filter(kind -> kind.firstIn(task) < task.length())
        .orElse(FEATURE);
  }

  private int firstIn(String task) {
    Matcher found = Pattern.compile("(?i)\\b(?:" + words + ")\\b").matcher(task);
    return found.find() ? found.start() : task.length();
  }
}
