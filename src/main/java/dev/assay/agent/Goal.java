package dev.assay.agent;

import static java.util.stream.Collectors.toSet;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.GoalChecked;
import dev.assay.ledger.Event.GoalSet;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.RoundEnded;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Round;
import dev.assay.ledger.Stop;
import dev.assay.projection.Conversation;
import dev.assay.projection.Narration;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps the model at an objective, round after round, until it is met or a brake holds. */
public final class Goal {
  private static final int IN_A_ROW = 3;
  private static final int LONGEST_PATCH = 30_000;

  private final Ledger ledger;
  private final Records records;
  private final Dialogue dialogue;
  private final int mostRounds;
  private final Duration longest;
  private final boolean isChecked;

  public Goal(Ledger ledger, Dialogue dialogue, Settings settings) {
    this.ledger = ledger;
    this.records = ledger.records();
    this.dialogue = dialogue;
    this.mostRounds = settings.count(Setting.GOAL_ROUNDS);
    this.longest = Duration.ofHours(settings.count(Setting.GOAL_HOURS));
    this.isChecked = settings.isOn(Setting.GOAL_CHECK);
  }

  public static String objectiveOf(Records run) {
    return run.last(GoalSet.class).map(GoalSet::objective).orElse(run.start().task());
  }

  /** Runs rounds, and says why they stopped. */
  public RunEnded pursue(Supplier<RunEnded> round) {
    while (true) {
      int progress = dialogue.pace().mark().progress();
      RunEnded end = round.get();
      if (end.stop() == Stop.BUDGET) {
        return end;
      }
      ledger.append(Provenance.HARNESS, weigh(end, dialogue.pace().mark().progress() > progress));
      List<RoundEnded> rounds = records.every(RoundEnded.class);
      RoundEnded last = rounds.getLast();
      Optional<RunEnded> stop = last.outcome() == Round.CLAIMED ? Optional.of(end) : brake(rounds);
      if (stop.isPresent()) {
        return stop.get();
      }
      ledger.append(
          Provenance.HARNESS,
          new FeedbackSent(
              "The goal is not met: "
                  + last.note()
                  + (last.outcome() == Round.BLOCKED
                      ? "\nLook for an honest way round it. If there is none, say so again."
                      : "\nCarry on.")));
    }
  }

  private RoundEnded weigh(RunEnded end, boolean progressed) {
    int number = records.every(RoundEnded.class).size() + 1;
    String reply = dialogue.conversation().lastWord().map(ModelReplied::text).orElse("").strip();
    VerdictReached verdict = records.last(VerdictReached.class).orElseThrow();
    if (end.stop() == Stop.ERROR || end.stop() == Stop.STALLED) {
      return new RoundEnded(number, Round.ERRED, end.message());
    } else if (StopGate.isBlocked(reply)) {
      return new RoundEnded(number, Round.BLOCKED, Conversation.clip(reply, 600));
    } else if (verdict.verdict() == Verdict.REFUSED) {
      return new RoundEnded(
          number, Round.FAILED, "the change is " + Narration.withReasons(verdict));
    }
    return (end.stop() == Stop.COMPLETED ? objection(reply) : Optional.of(end.message()))
        .map(why -> new RoundEnded(number, progressed ? Round.ADVANCED : Round.IDLE, why))
        .orElseGet(() -> new RoundEnded(number, Round.CLAIMED, ""));
  }

  /** The check can send a claim back. Its yes is no evidence, and no verdict reads it. */
  private Optional<String> objection(String claim) {
    if (!isChecked) {
      return Optional.empty();
    }
    String question =
        String.join(
            "\n\n",
            "Goal:\n" + objectiveOf(records),
            "Last reply:\n" + Conversation.clip(claim, 4000),
            "Recorded:\n" + dialogue.standing().whole(),
            "Change:\n"
                + Conversation.clip(
                    records.last(ChangeCaptured.class).orElseThrow().patch(), LONGEST_PATCH));
    Optional<ModelReplied> reply = dialogue.aside().ask("goal.txt", question);
    String answer = Conversation.clip(reply.map(ModelReplied::text).orElse("").strip(), 1000);
    Matcher objection = Pattern.compile("(?is)[\\s*_#]*NOT MET[*_:.\\s]*(.*)").matcher(answer);
    ledger.append(
        Provenance.MODEL,
        new GoalChecked(objection.matches(), answer, reply.map(ModelReplied::usage).orElse(null)));
    return objection.matches()
        ? Optional.of("a second look found: " + objection.group(1))
        : Optional.empty();
  }

  private Optional<RunEnded> brake(List<RoundEnded> rounds) {
    RoundEnded last = rounds.getLast();
    long alike =
        last.outcome() == Round.BLOCKED
            ? rounds.stream()
                .filter(round ->
                    round.outcome() == Round.BLOCKED && isSameObstacle(round.note(), last.note()))
                .count()
            : rounds.reversed().stream()
                .takeWhile(round -> round.outcome() == last.outcome())
                .count();
    if (alike >= IN_A_ROW && last.outcome() != Round.ADVANCED) {
      return Optional.of(
          switch (last.outcome()) {
            case BLOCKED ->
                new RunEnded(
                    Stop.NEEDS_PERSON,
                    "the goal is blocked by the same obstacle for the third time");
            case FAILED -> new RunEnded(Stop.NEEDS_PERSON, "three rounds in a row were refused");
            case ERRED -> new RunEnded(Stop.ERROR, "three rounds in a row failed: " + last.note());
            case IDLE, ADVANCED, CLAIMED ->
                new RunEnded(Stop.STALLED, "three rounds in a row brought nothing new");
          });
    } else if (rounds.reversed().stream()
            .takeWhile(round -> round.outcome() == Round.BLOCKED)
            .count()
        >= 2 * IN_A_ROW) {
      return Optional.of(
          new RunEnded(Stop.NEEDS_PERSON, "the goal is blocked in round after round"));
    } else if (rounds.size() >= mostRounds) {
      return Optional.of(
          new RunEnded(
              Stop.BUDGET,
              "the goal used its "
                  + Words.count(mostRounds, "round")
                  + "; --goal-rounds sets the limit"));
    }
    return dialogue.pace().mark().worked().compareTo(longest) >= 0
        ? Optional.of(
            new RunEnded(
                Stop.BUDGET,
                "the goal used its "
                    + Words.count(longest.toHours(), "hour")
                    + "; --goal-hours sets the limit"))
        : Optional.empty();
  }

  /** A model seldom says a thing the same way twice, so half the words in common will do. */
  private static boolean isSameObstacle(String one, String other) {
    Set<String> first = wordsOf(one);
    Set<String> second = wordsOf(other);
    return 2 * first.stream().filter(second::contains).count()
        >= Math.min(first.size(), second.size());
  }

  private static Set<String> wordsOf(String text) {
    return Arrays.stream(text.toLowerCase(Locale.ROOT).split("(?U)\\W+", -1))
        .filter(word -> word.length() > 3 && !word.equals("blocked"))
        .collect(toSet());
  }
}
