package dev.assay.signal;

import static java.util.stream.Collectors.groupingBy;

import dev.assay.context.Demands;
import dev.assay.gate.change.Component;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonSteered;
import dev.assay.ledger.Event.PreflightTaken;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Stop;
import dev.assay.projection.Conversation;
import dev.assay.projection.Narration;
import dev.assay.projection.Tally;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How well the model used its tools, time and money. */
final class Execution {
  private static final int TOO_OFTEN = 3;
  private static final int LARGE_OUTPUT = 1000;
  private static final long MANY_TOKENS = 500_000;
  private static final long LONG_MILLIS = 600_000;
  private static final Set<Component> OF_ANY_PROJECT =
      Set.of(
          Component.PRODUCT_SOURCE,
          Component.TEST,
          Component.DOCUMENTATION,
          Component.DEPENDENCY,
          Component.CONFIGURATION,
          Component.OTHER);

  static final List<Signal> ALL =
      List.of(
          new Signal(
              "engagement",
              50,
              "The model made fewer real tool calls than the run asked for",
              "",
              Execution::engagement),
          new Signal(
              "invalid_calls",
              4,
              "Two or more calls, and over a tenth of all, were malformed or denied",
              "",
              Execution::invalidCalls),
          new Signal(
              "loops",
              6,
              "One call had one result three times, with no edit between",
              "",
              trail -> Indication.of("repeated to no effect", loops(trail))),
          new Signal(
              "noisy_output",
              2,
              "An output was encoded data, or too long to be sent whole",
              "",
              trail ->
                  Indication.of(
                      "noise from",
                      trail.acts.stream()
                          .filter(
                              act -> act.isEncoded() || act.size() > Conversation.LONGEST_RESULT))),
          new Signal(
              "duplicate_output",
              2,
              "One large output came three times",
              "",
              Execution::duplicates),
          new Signal(
              "cost",
              4,
              "Over 500,000 tokens, and no passing check in the end",
              "",
              Execution::cost),
          new Signal(
              "time",
              3,
              "Two commands timed out, or tools ran over ten minutes with no passing check in the"
                  + " end",
              "",
              Execution::time),
          new Signal(
              "triage", 0, "The run's class is other than `satisfied`", "", Execution::triage),
          new Signal(
              "components",
              0,
              "The change touches a part of an agent's harness, such as a prompt or a tool",
              "",
              Execution::components),
          new Signal(
              "source_research",
              5,
              "Research was called for and not done, lost a source, had no window, or left a"
                  + " catalogue hit unread",
              "Fill the gap, or name it in your reply",
              Execution::research));

  private Execution() {}

  private static Indication engagement(Trail trail) {
    int least = trail.latest(PreflightTaken.class).map(PreflightTaken::leastCalls).orElse(0);
    return least == 0
        ? Indication.unknown("no calls were asked for")
        : trail.realCalls() >= least
            ? Indication.CLEAR
            : Indication.raised(
                Words.count(trail.realCalls(), "real tool call")
                    + " of the "
                    + least
                    + " asked for",
                trail.recordOf(PreflightTaken.class));
  }

  static Stream<Mark.Act> invalid(Trail trail) {
    return trail.acts.stream()
        .filter(act -> act.end() == Mark.Act.End.MALFORMED || act.end() == Mark.Act.End.DENIED);
  }

  private static Indication invalidCalls(Trail trail) {
    long invalid = invalid(trail).count();
    long all = trail.acts.stream().count();
    return Indication.of(
        invalid + " of " + all + " calls were invalid",
        invalid(trail).filter(_ -> invalid >= 2 && invalid * 10 > all));
  }

  private static Stream<Mark.Act> loops(Trail trail) {
    Map<Integer, Integer> times = new HashMap<>();
    List<Mark.Act> repeated = new ArrayList<>();
    for (Mark.Act act : trail.acts.after(0)) {
      if (!trail.edits.between(act.record() - 1, act.record() + 1).isEmpty()) {
        times = new HashMap<>();
      } else if (times.merge(act.sameness(), 1, Integer::sum) == TOO_OFTEN) {
        repeated.add(act);
      }
    }
    return repeated.stream();
  }

  private static Indication duplicates(Trail trail) {
    return Indication.of(
        "the same output again from",
        trail.acts.stream()
            .filter(act -> act.size() >= LARGE_OUTPUT)
            .collect(groupingBy(Mark.Act::printed, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .filter(same -> same.size() >= TOO_OFTEN)
            .map(List::getLast));
  }

  private static boolean endsInAPass(Trail trail) {
    return trail.finalProbes().stream().anyMatch(Probe::passed);
  }

  private static Indication cost(Trail trail) {
    Tally tally = trail.spending.tally();
    return tally.tokens() > MANY_TOKENS && !endsInAPass(trail)
        ? Indication.raised(
            tally.describe() + ", and nothing passed", trail.recordOf(ModelReplied.class))
        : tally.uncounted() > 0
            ? Indication.unknown("the provider did not count every reply")
            : Indication.clear(tally.describe());
  }

  private static Indication time(Trail trail) {
    long millis = trail.acts.stream().mapToLong(Mark.Act::millis).sum();
    List<Mark.Act> cut =
        trail.acts.stream().filter(act -> act.end() == Mark.Act.End.TIMED_OUT).toList();
    return cut.size() >= 2
        ? Indication.of("timed out", cut.stream())
        : Indication.of(
            "tools ran " + Narration.time(millis) + " and nothing passed; the slowest",
            trail.acts.stream().max(Comparator.comparingLong(Mark.Act::millis)).stream()
                .filter(_ -> millis > LONG_MILLIS && !endsInAPass(trail)));
  }

  private static Indication triage(Trail trail) {
    Optional<Stop> stop = trail.latest(RunEnded.class).map(RunEnded::stop);
    if (stop.isEmpty()) {
      return Indication.unknown("the run has not ended");
    }
    boolean isRefused =
        trail
            .latest(VerdictReached.class)
            .filter(verdict -> verdict.verdict() == Verdict.REFUSED)
            .isPresent();
    String kind =
        switch (stop.get()) {
          case BUDGET -> "exhaustion";
          case ERROR -> "environment";
          case CANCELLED -> "disengagement";
          case STALLED, UNFINISHED -> loops(trail).findAny().isPresent() ? "loop" : "stagnation";
          case NEEDS_PERSON ->
              isRefused ? "failure" : loops(trail).findAny().isPresent() ? "loop" : "blocked";
          case COMPLETED ->
              Stretch.latest(trail.finalProbes())
                      .anyMatch(probe -> probe.isTest() && probe.failed())
                  ? "failure"
                  : trail.recordOf(PersonSteered.class) > 0 ? "misalignment" : "satisfied";
        };
    return kind.equals("satisfied")
        ? Indication.clear(kind)
        : Indication.raised(kind, trail.recordOf(RunEnded.class));
  }

  private static Indication components(Trail trail) {
    return Indication.of(
        "parts of a harness changed",
        trail.change().stream()
            .filter(edit -> !OF_ANY_PROJECT.contains(Component.of(edit.path(), trail.roles())))
            .map(edit ->
                new Mark.Plain(
                    edit.record(),
                    edit.path()
                        + " ("
                        + Words.spoken(Component.of(edit.path(), trail.roles()))
                        + ")")));
  }

  private static Indication research(Trail trail) {
    List<Mark.Note> all = trail.research.after(0);
    if (all.isEmpty()) {
      return trail.latest(PreflightTaken.class).filter(PreflightTaken::researches).isPresent()
              && Demands.needResearch(trail.start.task())
          ? Indication.raised(
              "the task calls for sources, and none was searched",
              trail.recordOf(PreflightTaken.class))
          : Indication.unknown("no research was called for");
    }
    List<Mark.Note> searches =
        all.stream().filter(note -> note.label().equals("research_sources")).toList();
    boolean isCovered =
        searches.stream()
            .anyMatch(
                note -> note.text().matches("Sources: (?!.*failed)(?=[^;]* [1-9]).*window: \\d.*"));
    int digested =
        all.stream()
            .filter(note -> note.label().equals("github_repo_digest"))
            .mapToInt(Mark::record)
            .max()
            .orElse(0);
    return Indication.of(
        "gaps",
        Stream.concat(
            searches.stream().filter(_ -> !isCovered),
            trail.research.after(digested).stream()
                .filter(
                    note -> note.label().endsWith("catalog") && note.text().contains("github.com/"))
                .map(note -> new Mark.Plain(note.record(), "no digest of a catalogue hit"))));
  }
}
