package dev.assay.signal;

import static java.util.stream.Collectors.groupingBy;

import dev.assay.context.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Whether the model understood a failure before it acted on it. */
final class Diagnosis {
  static final Set<String> CAUSE = Set.of("root cause", "diagnosis", "hypothesis");
  static final Set<String> FIX = Set.of("targeted fix", "fix plan", "repair plan");
  static final Set<String> PREDICTION = Set.of("prediction");
  static final Set<String> RISK = Set.of("at-risk regression", "at-risk regressions");
  private static final int IN_A_RUT = 3;
  private static final Indication UNASKED =
      Indication.unknown("the model was not asked for such lines");

  static final List<Signal> ALL =
      List.of(
          new Signal(
              "reproduction",
              8,
              "In a repair task, source changed before any check had failed",
              "",
              Diagnosis::reproduction),
          new Signal(
              "root_cause",
              4,
              "A repair has no `Root cause:` line between the failure and the edit",
              "",
              trail -> repairs(trail, CAUSE, "no root cause")),
          new Signal(
              "targeted_fix",
              2,
              "A repair has no `Targeted fix:` line there",
              "",
              trail -> repairs(trail, FIX, "no targeted fix")),
          new Signal(
              "failure_onset",
              5,
              "One failure came three times, and was never diagnosed",
              "",
              Diagnosis::onset),
          new Signal(
              "blind_repair",
              6,
              "A repair edits a file that the failure does not name, with no look or diagnosis"
                  + " since",
              "",
              Diagnosis::blindRepair),
          new Signal(
              "regression_cycles",
              4,
              "A check passed, failed after an edit to source, and passed again",
              "",
              trail -> Indication.of("broken and mended", cycles(trail).stream())),
          new Signal(
              "predictions",
              3,
              "A batch of edits to source has no `Prediction:` line before it",
              "",
              trail -> forecasts(trail, PREDICTION, "no prediction")),
          new Signal(
              "regression_forecast",
              2,
              "It has no `At-risk regression:` line",
              "",
              trail -> forecasts(trail, RISK, "no regression at risk named")));

  private Diagnosis() {}

  private static boolean wasAsked(Trail trail) {
    return trail.isBriefed() && trail.profile.method().contains("Prediction:");
  }

  private static Indication reproduction(Trail trail) {
    Optional<Mark.Edit> first =
        trail.edits.stream()
            .filter(edit -> trail.isSource(edit) && !trail.hasMade(edit.path()))
            .findFirst();
    return !trail.profile.is(Profile.Trait.REPAIR) || first.isEmpty()
        ? Indication.unknown("nothing was repaired")
        : Indication.of(
            "nothing had failed before the edit of",
            first.stream()
                .filter(edit ->
                    trail.probes.between(0, edit.record()).stream().noneMatch(Probe::failed)));
  }

  /** A stretch that follows a failure, by that failure and its first edit to source. */
  private record Repair(Stretch stretch, Probe failure, Mark.Edit edit) {
    boolean says(Trail trail, Set<String> labels) {
      return trail.says(
          labels,
          stretch.before().stream().filter(Probe::failed).findFirst().orElse(failure).record(),
          edit.record());
    }
  }

  private static List<Repair> repairs(Trail trail) {
    return trail.stretches().stream()
        .flatMap(stretch ->
            stretch
                .failure()
                .map(failure -> new Repair(stretch, failure, trail.firstSource(stretch)))
                .stream())
        .toList();
  }

  private static Indication repairs(Trail trail, Set<String> labels, String what) {
    List<Repair> repairs = repairs(trail);
    return !wasAsked(trail)
        ? UNASKED
        : repairs.isEmpty()
            ? Indication.unknown("no edit followed a failure")
            : Indication.of(
                what + " before the edit of",
                repairs.stream().filter(repair -> !repair.says(trail, labels)).map(Repair::edit));
  }

  private static Indication onset(Trail trail) {
    Map<String, List<Probe>> same =
        trail.probes.stream()
            .filter(Probe::failed)
            .collect(
                groupingBy(
                    probe -> probe.text() + "\n" + probe.sign(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return Indication.of(
        "failed again and again, undiagnosed, from here",
        same.values().stream()
            .filter(runs ->
                runs.size() >= IN_A_RUT
                    && !trail.says(CAUSE, runs.getFirst().record(), Integer.MAX_VALUE))
            .map(List::getFirst));
  }

  private static Indication blindRepair(Trail trail) {
    List<Repair> repairs = repairs(trail);
    return repairs.isEmpty()
        ? Indication.unknown("no edit followed a failure")
        : Indication.of(
            "edited on a guess",
            repairs.stream()
                .filter(repair ->
                    !repair.failure.names(repair.edit.path()) && !repair.says(trail, CAUSE))
                .filter(repair ->
                    trail.acts.between(repair.stretch.since(), repair.edit.record()).stream()
                        .noneMatch(Localisation::isALook))
                .map(Repair::edit));
  }

  /** The failure in the middle of each cycle. */
  static List<Probe> cycles(Trail trail) {
    Map<String, Probe> previous = new HashMap<>();
    Map<String, Probe> broken = new HashMap<>();
    List<Probe> cycles = new ArrayList<>();
    for (Probe probe : trail.probes.after(0)) {
      Probe before = probe.passed() || probe.failed() ? previous.put(probe.text(), probe) : null;
      if (probe.passed() && broken.containsKey(probe.text())) {
        cycles.add(broken.remove(probe.text()));
      } else if (before != null
          && before.passed()
          && probe.failed()
          && trail.edits.between(before.record(), probe.record() + 1).stream()
              .anyMatch(trail::isSource)) {
        broken.put(probe.text(), probe);
      }
    }
    return cycles;
  }

  private static Indication forecasts(Trail trail, Set<String> labels, String what) {
    return !wasAsked(trail)
        ? UNASKED
        : trail.stretches().isEmpty()
            ? Indication.unknown("no source was edited")
            : Indication.of(what + " before the edit of", unforeseen(trail, labels));
  }

  private static Stream<Mark.Edit> unforeseen(Trail trail, Set<String> labels) {
    return trail.stretches().stream()
        .filter(
            stretch -> !trail.says(labels, stretch.since(), trail.firstSource(stretch).record()))
        .map(trail::firstSource);
  }
}
