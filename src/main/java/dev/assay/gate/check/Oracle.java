package dev.assay.gate.check;

import dev.assay.gate.Gates;
import dev.assay.gate.run.Focus;
import dev.assay.gate.run.Report;
import dev.assay.gate.run.Run;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Purpose;
import dev.assay.syntax.Mutants;
import dev.assay.verify.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Whether a patch does its task, by a command that must fail before it and be able to fail after.
 */
record Oracle(Optional<String> command) implements Check {
  static final String NAME = "oracle";

  private static final int MOST_MUTANTS = 8;
  private static final String REJECTS = "The oracle fails on the base, passes now, and rejects ";
  private static final Pattern DOES_NOT_BUILD =
      Pattern.compile(
          "COMPILATION ERROR|Compilation failed|\\[build failed]|could not compile|error"
              + " TS\\d|\\.java:\\d+: error");

  @Override
  public String name() {
    return NAME;
  }

  static boolean rejectedMutants(Finding finding) {
    return finding.text().startsWith(REJECTS);
  }

  @Override
  public List<Finding> examine(Trial trial) throws IOException {
    if (command.isEmpty()) {
      return List.of(Finding.notMeasured("Whether the task is done, as no --oracle was given"));
    }
    String line = command.get();
    Gate gate =
        new Gate(
            "--oracle",
            line,
            Report.EXIT_CODE,
            "",
            "",
            true,
            true,
            "",
            true,
            Gates.DEFAULT_TIMEOUT_SEC);
    Run before = trial.scratch().run(gate, Purpose.BASE, trial.subject().base().id(), Focus.ALL);
    Run after = trial.scratch().run(gate, Purpose.CONTROL, trial.subject().tree(), Focus.ALL);
    if (after.broke()) {
      return List.of(Finding.failed("The oracle fails with the patch" + after.cited(), line));
    } else if (!after.passed() || !before.isMeasured()) {
      return List.of(
          Finding.open(
              "The oracle gave no result"
                  + (after.passed() ? before : after).cited()
                  + ": "
                  + (after.passed() ? before : after).result().summary(),
              line));
    } else if (before.passed()) {
      return List.of(
          Finding.open(
              "The oracle passes on the base too, so it says nothing of the patch" + before.cited(),
              line));
    }
    return List.of(mutate(trial, gate));
  }

  private static Finding mutate(Trial trial, Gate gate) throws IOException {
    List<List<Mutant>> byFile =
        trial.change().code().stream()
            .flatMap(file ->
                file.after().source().stream()
                    .map(source ->
                        Mutant.within(file.path(), source, source.root()).stream()
                            .filter(mutant ->
                                file.after().code().contains(mutant.rewrite().at().line()))
                            .toList()))
            .filter(mutants -> !mutants.isEmpty())
            .toList();
    List<String> missed = new ArrayList<>();
    int rejected = 0;
    for (Mutant mutant : Mutants.spread(byFile, MOST_MUTANTS)) {
      Run run =
          trial
              .scratch()
              .run(
                  gate,
                  Purpose.MUTANT,
                  trial.subject().with(trial.subject().tree(), mutant),
                  Focus.ALL);
      if (run.passed()) {
        missed.add(mutant.describe());
      } else if (!DOES_NOT_BUILD.matcher(run.result().output()).find()) {
        rejected++;
      }
    }
    String score =
        rejected
            + " of "
            + Words.count(rejected + missed.size(), "mutant")
            + " of the added lines"
            + (missed.isEmpty() ? "" : "; it lets through " + Words.some(missed));
    if (rejected + missed.size() == 0) {
      return Finding.passed(
          "The oracle fails on the base and passes now; the added lines have no mutants");
    }
    // Some mutants change nothing that could be seen, so an oracle is not asked to catch them all.
    return rejected >= missed.size()
        ? Finding.passed(REJECTS + score)
        : Finding.open("The oracle is too weak: it rejects " + score, gate.command());
  }
}
