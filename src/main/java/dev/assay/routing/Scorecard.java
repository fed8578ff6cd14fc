package dev.assay.routing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.assay.projection.Narration;
import dev.assay.projection.Row;
import dev.assay.projection.Tally;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a calibration found of one model, as distributions: an average would hide a model that
 * sometimes hangs.
 */
public final class Scorecard {
  private static final double Z_95 = 1.96;

  private Scorecard() {}

  public static List<Row> of(List<Showing> runs) {
    long successes = runs.stream().filter(Showing::succeeded).count();
    long offTask =
        runs.stream().filter(run -> run.verdict() == Verdict.VERIFIED).count() - successes;
    Collection<List<Showing>> repeats =
        runs.stream().collect(groupingBy(run -> requireNonNull(run.sitting()).repeat())).values();
    List<Showing> calling = runs.stream().filter(run -> run.calls() > 0).toList();
    long unpriced = runs.stream().filter(run -> run.nanodollars() == null).count();
    return List.of(
        new Row("model", runs.getFirst().model()),
        new Row(
            "sampling",
            runs.stream()
                .map(run -> requireNonNull(run.sitting()).sampling())
                .distinct()
                .map(used -> used.isEmpty() ? "the provider's own, as it takes none" : used)
                .collect(joining("; "))),
        new Row(
            "verified",
            successes
                + " of "
                + runs.size()
                + ", 95% interval "
                + interval(successes, runs.size())
                + (offTask == 0
                    ? ""
                    : "; " + offTask + " more passed the gates and missed the task")),
        new Row(
            "by repeat",
            spread(
                repeats.stream()
                    .map(repeat ->
                        100 * repeat.stream().filter(Showing::succeeded).count() / repeat.size()),
                share -> share + "%")),
        new Row(
            "by kind",
            runs.stream()
                .collect(groupingBy(Showing::kind, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(kind ->
                    Words.of(kind.getKey())
                        + " "
                        + kind.getValue().stream().filter(Showing::succeeded).count()
                        + " of "
                        + kind.getValue().size())
                .collect(joining(", "))),
        new Row(
            "calls",
            calling.isEmpty()
                ? "it made none"
                : calling.stream().mapToInt(Showing::validCalls).sum()
                    + " of "
                    + calling.stream().mapToInt(Showing::calls).sum()
                    + " valid; by run "
                    + spread(
                        calling.stream().map(run -> 100L * run.validCalls() / run.calls()),
                        share -> share + "%")),
        new Row(
            "1st token",
            spread(runs.stream().flatMap(run -> run.firstTokenMs().stream()), Narration::time)),
        new Row(
            "tokens/s",
            spread(runs.stream().flatMap(run -> run.tokensPerSecond().stream()), String::valueOf)),
        new Row("time", spread(runs.stream().map(Showing::millis), Narration::time)),
        new Row(
            "cost",
            spread(
                    runs.stream().flatMap(run -> Stream.ofNullable(run.nanodollars())),
                    Tally::dollars)
                + (unpriced == 0 || unpriced == runs.size()
                    ? ""
                    : "; unknown for " + Words.count(unpriced, "run"))));
  }

  /** By nearest rank. */
  static String spread(Stream<Long> values, Function<Long, String> say) {
    List<Long> sorted = values.sorted().toList();
    IntFunction<String> at =
        percent ->
            say.apply(sorted.get(Math.max(0, Math.ceilDiv(percent * sorted.size(), 100) - 1)));
    return sorted.isEmpty()
        ? "unknown"
        : "least "
            + at.apply(0)
            + ", median "
            + at.apply(50)
            + ", 90th "
            + at.apply(90)
            + ", most "
            + at.apply(100);
  }

  /** Wilson's score interval, which holds for few runs and for none or all succeeding. */
  static String interval(long successes, int runs) {
    double share = (double) successes / runs;
    double pull = Z_95 * Z_95 / runs;
    double half = Z_95 * Math.sqrt(share * (1 - share) / runs + pull / (4 * runs));
    return Math.round(100 * (share + pull / 2 - half) / (1 + pull))
        + "% to "
        + Math.round(100 * (share + pull / 2 + half) / (1 + pull))
        + "%";
  }
}
