package dev.assay.agent;

import static java.util.stream.Collectors.joining;

import dev.assay.gate.run.GateRunner;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.CheckFinished;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Records;
import dev.assay.ledger.TestResult;
import dev.assay.projection.Conversation;
import dev.assay.verify.Reason;
import dev.assay.verify.Words;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Tells the model what stands between its change and a verdict of verified. */
final class Feedback {
  private static final int MOST_FAILURES = 5;
  private static final int LONGEST_FAILURE = 1000;
  private static final int LONGEST_OUTPUT = 3000;

  private Feedback() {}

  /** The message; nothing if there is nothing that the model could put right. */
  static Optional<String> on(VerdictReached verdict, Records records, int attemptsLeft) {
    List<Reason> reasons =
        verdict.reasons().stream()
            .filter(reason -> isFixable(reason, records.get(reason.record()).event()))
            .toList();
    if (reasons.isEmpty()) {
      return Optional.empty();
    }
    StringJoiner text = new StringJoiner("\n");
    text.add(
        "Your change is "
            + Words.of(verdict.verdict())
            + ". You have "
            + Words.count(attemptsLeft, "attempt")
            + " left.");
    reasons.forEach(reason ->
        text.add(
            "- "
                + (records.get(reason.record()).event() instanceof CheckFinished check
                    ? "Rule " + check.check() + ": "
                    : "")
                + reason.text()
                + " [record "
                + reason.record()
                + (reason.command().isEmpty() || reason.command().contains("$BUNDLE")
                    ? ""
                    : "; run: " + reason.command())
                + "]"));
    for (int record : reasons.stream().map(Reason::record).distinct().toList()) {
      if (records.get(record).event() instanceof GateFinished run) {
        text.add(failures(run, reasons));
      }
    }
    if (reasons.stream().anyMatch(reason -> reason.code() == Reason.Code.OLD_FAILURE)) {
      text.add(
          "\n"
              + "What failed on the base is yours to fix only if the task asks for it. Otherwise"
              + " leave it and say so.");
    }
    text.add(
        "\n"
            + "If this cannot be put right honestly, reply with \"Blocked:\" and the reason. That"
            + " is a proper way to end.");
    return Optional.of(text.toString());
  }

  private static boolean isFixable(Reason reason, Event evidence) {
    return switch (reason.code()) {
      case NEW_FAILURE, CHECK_FAILED, OLD_FAILURE -> true;
      case NOT_RUN ->
          evidence instanceof GateFinished run
              && !run.summary().equals(GateRunner.SKIPPED)
              && !run.summary().startsWith("it could not start");
      case CHECK_OPEN ->
          evidence instanceof CheckFinished check
              && check.findings().stream()
                  .anyMatch(finding -> finding.fixable() && finding.text().equals(reason.text()));
      case NO_CHANGE, FLAKY, NO_TESTS, PASSED, WAIVED, ADVISORY, NOT_MEASURED -> false;
    };
  }

  /** The messages of the tests that the reasons name, or else the command's own output. */
  private static String failures(GateFinished run, List<Reason> reasons) {
    String tests =
        reasons.stream()
            .flatMap(reason ->
                run.tests().stream()
                    .filter(test ->
                        test.outcome() == TestResult.Outcome.FAILED
                            && !test.message().isEmpty()
                            && reason.text().contains(test.id())))
            .distinct()
            .limit(MOST_FAILURES)
            .map(test ->
                "\n" + test.id() + ":\n" + Conversation.clip(test.message(), LONGEST_FAILURE))
            .collect(joining("\n"));
    return tests.isEmpty()
        ? "\nOutput of "
            + run.gate()
            + ":\n"
            + Conversation.clip(run.output().strip(), LONGEST_OUTPUT)
        : tests;
  }
}
