package dev.assay.routing;

import static java.util.stream.Collectors.groupingBy;

import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.model.Lineup;
import dev.assay.model.Model;
import dev.assay.model.Models;
import dev.assay.projection.Row;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Picks among calibrated models by an upper confidence bound on their reward for a kind of task. So
 * it mostly takes the best, and now and then one that it knows too little of.
 */
public final class Router {
  private static final double CURIOSITY = 0.2;
  // A model's record on other kinds counts for as much as this many runs of the kind itself.
  private static final double PRIOR_RUNS = 2;

  /** What is known of one model for one kind of task. */
  record Arm(
      String model,
      Optional<String> endpoint,
      int runs,
      int successes,
      double reward,
      double bound) {
    String describe() {
      return runs == 0
          ? String.format(Locale.ROOT, "reward %.2f on other kinds", reward)
          : String.format(
              Locale.ROOT, "reward %.2f, verified in %d of %d", reward, successes, runs);
    }
  }

  private final List<Showing> showings;
  private final int unreadable;

  public Router(RewardLog log) {
    List<Optional<Showing>> lines = log.lines();
    showings = lines.stream().flatMap(Optional::stream).toList();
    unreadable = lines.size() - showings.size();
  }

  /** Best first. */
  List<Arm> arms(TaskKind kind) {
    long all = showings.stream().filter(showing -> showing.kind() == kind).count();
    return showings.stream().collect(groupingBy(Showing::model)).values().stream()
        .filter(runs -> runs.stream().anyMatch(showing -> showing.sitting() != null))
        .map(runs -> arm(runs, kind, all))
        .sorted(Comparator.comparingDouble(Arm::bound).reversed().thenComparing(Arm::model))
        .toList();
  }

  private static Arm arm(List<Showing> runs, TaskKind kind, long all) {
    List<Showing> own = runs.stream().filter(showing -> showing.kind() == kind).toList();
    double overall = runs.stream().mapToDouble(Showing::reward).average().orElseThrow();
    double weight = own.size() + PRIOR_RUNS;
    double reward =
        (own.stream().mapToDouble(Showing::reward).sum() + PRIOR_RUNS * overall) / weight;
    return new Arm(
        runs.getLast().model(),
        Optional.ofNullable(runs.getLast().endpoint()),
        own.size(),
        (int) own.stream().filter(Showing::succeeded).count(),
        reward,
        reward + CURIOSITY * Math.sqrt(Math.log(all + 1.0) / weight));
  }

  /**
   * The best that can be reached now, within any provider that the settings name; nothing if there
   * is none.
   */
  public Optional<Lineup> choose(String task, Preferences preferences, Models models) {
    TaskKind kind = TaskKind.of(task);
    Optional<String> server = preferences.settings().find(Setting.LOCAL_ENDPOINT);
    List<Arm> arms =
        arms(kind).stream()
            .filter(arm ->
                models.provider().map(name -> arm.model().startsWith(name + ":")).orElse(true))
            .filter(arm ->
                server.isEmpty() || arm.endpoint().isEmpty() || server.equals(arm.endpoint()))
            .toList();
    List<String> passedOver = new ArrayList<>();
    for (Arm arm : arms.stream().filter(each -> each.reward() > 0).toList()) {
      Map<Setting, String> route = new EnumMap<>(Map.of(Setting.MODEL, arm.model()));
      arm.endpoint().ifPresent(url -> route.put(Setting.LOCAL_ENDPOINT, url));
      Models routed = models.with(preferences.with(route), preferences.environment());
      Optional<Model> model = routed.openIfAtHand();
      if (model.isPresent()) {
        String why =
            why(
                kind,
                arm,
                arms.stream()
                    .filter(other -> !other.equals(arm) && !passedOver.contains(other.model()))
                    .toList());
        return Optional.of(
            Lineup.around(
                model.get(),
                routed,
                why + (passedOver.isEmpty() ? "" : "; not at hand: " + Words.some(passedOver)),
                route));
      }
      passedOver.add(arm.model());
    }
    return Optional.empty();
  }

  private static String why(TaskKind kind, Arm chosen, List<Arm> others) {
    String lead = "chosen for a " + Words.of(kind) + " task, with " + chosen.describe();
    return others.stream()
        .max(Comparator.comparingDouble(Arm::reward))
        .map(rival ->
            lead
                + (rival.reward() > chosen.reward()
                    ? ", as it has been tried less than "
                    : ", ahead of ")
                + rival.model()
                + " with "
                + rival.describe())
        .orElse(lead);
  }

  /** What it has learned: for each kind, the models in the order that it would take them. */
  public List<Row> learned() {
    List<Row> rows = new ArrayList<>();
    for (TaskKind kind : TaskKind.values()) {
      arms(kind)
          .forEach(arm -> rows.add(new Row(Words.of(kind), arm.model() + ": " + arm.describe())));
    }
    rows.add(
        new Row(
            "routing",
            (rows.isEmpty()
                    ? "nothing is learned yet; assay calibrate measures models"
                    : "learned from "
                        + Words.count(showings.size(), "run")
                        + ". With no model named, the first of a kind that is at hand is taken")
                + (unreadable == 0
                    ? ""
                    : ". Left out as damaged or too new: " + Words.count(unreadable, "line"))));
    return rows;
  }
}
