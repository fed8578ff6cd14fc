package dev.assay.agent;

import static java.util.stream.Collectors.toSet;

import dev.assay.gate.GateEngine;
import dev.assay.gate.Verdicts;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.CheckFinished;
import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WaiverGranted;
import dev.assay.ledger.Finding;
import dev.assay.ledger.Gate;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.TestResult;
import dev.assay.ledger.Waivable;
import dev.assay.tool.Person;
import dev.assay.verify.Reason;
import dev.assay.verify.Verdict;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Asks the person about what only they can settle, when that is all that stands before verified.
 */
public final class Waivers {
  private Waivers() {}

  /** Puts one question for each kind of waiver, and returns the verdict that follows. */
  public static VerdictReached offer(
      VerdictReached verdict, Ledger ledger, Person person, GateEngine gates) {
    // A refusal is not put to a single key; the flags can waive its cause beforehand.
    if (verdict.verdict() == Verdict.REFUSED) {
      return verdict;
    }
    Records records = ledger.records();
    Set<String> suites =
        records.last(BaseSealed.class).orElseThrow().gates().stream()
            .filter(Gate::tests)
            .map(Gate::name)
            .collect(toSet());
    Map<Waivable, List<String>> open = new EnumMap<>(Waivable.class);
    for (Reason reason : verdict.reasons().stream().filter(each -> each.code().blocks()).toList()) {
      Optional<Waivable> kind = kindOf(reason, records.get(reason.record()).event(), suites);
      if (kind.isEmpty()) {
        return verdict;
      }
      open.computeIfAbsent(kind.get(), _ -> new ArrayList<>()).add(reason.text());
    }
    boolean granted = false;
    for (Map.Entry<Waivable, List<String>> group : open.entrySet()) {
      if (person
          .ask(new PersonAsked(true, question(group.getKey()), String.join("\n", group.getValue())))
          .filter(PersonAnswered::agreed)
          .isEmpty()) {
        break;
      }
      granted = true;
      if (group.getKey() == Waivable.KNOWN_FAILURES) {
        gates.acceptOldFailures();
      } else {
        ledger.append(Provenance.PERSON, new WaiverGranted(group.getKey(), group.getValue()));
      }
    }
    if (granted && gates.hasMoved()) {
      // The files were edited while the question waited, so no result speaks of them.
      gates.captureOnly();
    }
    return granted ? Verdicts.reach(ledger) : verdict;
  }

  private static Optional<Waivable> kindOf(Reason reason, Event evidence, Set<String> suites) {
    if (reason.code() == Reason.Code.OLD_FAILURE && evidence instanceof GateFinished run) {
      return Optional.of(Waivable.KNOWN_FAILURES)
          .filter(_ ->
              run.tests().stream().anyMatch(test -> test.outcome() == TestResult.Outcome.FAILED)
                  || !suites.contains(run.gate()));
    }
    return evidence instanceof CheckFinished check
        ? check.findings().stream()
            .filter(finding -> finding.text().equals(reason.text()))
            .findFirst()
            .map(Finding::waivable)
        : Optional.empty();
  }

  private static String question(Waivable kind) {
    return switch (kind) {
      case CHANGED_TESTS -> "Accept these changes to what the tests ask for?";
      case FLAGGED_SOURCE -> "Accept this flagged source?";
      case KNOWN_FAILURES -> "Accept these failures as known, in this run and later ones?";
    };
  }
}
