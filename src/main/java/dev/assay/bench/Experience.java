package dev.assay.bench;

import static java.util.stream.Collectors.joining;

import dev.assay.context.Profile;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.projection.Conversation;
import dev.assay.projection.Standing;
import dev.assay.session.PastRun;
import dev.assay.session.PastWork;
import dev.assay.session.RunStore;
import dev.assay.signal.Assessment;
import dev.assay.signal.Card;
import dev.assay.signal.ChangeEvaluation;
import dev.assay.signal.Signal;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What benchmark runs on similar tasks have to teach: the clean ones as hints, and the flawed ones
 * as warnings. They are read anew from their verified bundles, so nothing else is stored.
 */
public record Experience(List<String> runs, List<String> hints, List<String> warnings) {
  public static final Experience NONE = new Experience(List.of(), List.of(), List.of());

  private static final int MOST_OPENED = 8;
  private static final int MOST_HINTS = 2;
  private static final int MOST_WARNINGS = 2;
  private static final int CLEAN_FROM = 90;

  public static Experience before(Records run, RunStore store) {
    List<String> runs = new ArrayList<>();
    List<String> hints = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    for (PastRun past :
        PastWork.like(run.start().task(), Profile.MODE, store).limit(MOST_OPENED).toList()) {
      Optional<Assessment> assessment = Assessment.ifBenchmark(past.records());
      if (assessment.isEmpty()
          || past.conclusion().end().stop() == Stop.CANCELLED
          || past.conclusion().end().stop() == Stop.ERROR) {
        continue;
      }
      Card card = assessment.get().card();
      String head =
          "Run "
              + past.conclusion().run()
              + " ("
              + Words.of(past.conclusion().verdict().verdict())
              + ", process "
              + card.score()
              + "): "
              + Conversation.clip(past.records().start().task(), 200).replace('\n', ' ');
      boolean isClean =
          card.score() >= CLEAN_FROM
              && card.triage().equals("satisfied")
              && past.conclusion().verdict().verdict() != Verdict.REFUSED
              && assessment.get().changeEvaluation().predictions().stream()
                  .noneMatch(each -> each.outcome() == ChangeEvaluation.Outcome.CONTRADICTED);
      if (isClean ? hints.size() < MOST_HINTS : warnings.size() < MOST_WARNINGS) {
        runs.add(past.conclusion().run());
        (isClean ? hints : warnings)
            .add(head + (isClean ? hint(card) : warning(assessment.get(), card)));
      }
    }
    return new Experience(runs, hints, warnings);
  }

  private static String hint(Card card) {
    return line("Looked at", card.route())
        + line("Set up by", card.setUp())
        + line("Failed with", card.failures())
        + line("Changed", card.changedFiles())
        + line("Checked by", card.checks())
        + line("Researched", card.research());
  }

  /** By what each signal means. Its own text could name the file that held the answer. */
  private static String warning(Assessment assessment, Card card) {
    return line("Ended in", card.triage().equals("satisfied") ? List.of() : List.of(card.triage()))
        + assessment.defects().stream()
            .limit(4)
            .map(defect -> "\n  " + Signal.named(defect.signal()).meaning())
            .collect(joining())
        + (assessment.defects().isEmpty() && card.triage().equals("satisfied")
            ? "\n  A check went against its prediction"
            : "");
  }

  private static String line(String label, List<String> items) {
    return items.isEmpty() ? "" : "\n  " + label + ": " + Words.some(items);
  }

  public String text() {
    return (Standing.listed(
                "Similar runs that went well. They are hints to check, and no recipe", hints)
            + "\n"
            + Standing.listed("Similar runs with faults to avoid", warnings))
        .strip();
  }
}
