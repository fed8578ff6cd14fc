package dev.assay.projection;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toSet;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.verify.Reason;
import dev.assay.verify.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The two things that {@code assay ci} says of a patch, each yes, no or unproven. */
public record Answers(Verdict nothingBroke, Verdict taskDone) {
  /** {@code oracle} is the record of that check. */
  static Answers of(Entry oracle, VerdictReached verdict) {
    Map<Boolean, List<Reason>> isOracle =
        verdict.reasons().stream()
            .collect(partitioningBy(reason -> reason.record() == oracle.seq()));
    List<Reason> own = isOracle.getOrDefault(true, List.of());
    return new Answers(
        worst(isOracle.getOrDefault(false, List.of())),
        own.stream().allMatch(reason -> reason.code() == Reason.Code.NOT_MEASURED)
            ? Verdict.UNPROVEN
            : worst(own));
  }

  private static Verdict worst(List<Reason> reasons) {
    Set<Verdict> allowed = reasons.stream().map(reason -> reason.code().allows()).collect(toSet());
    return Stream.of(Verdict.REFUSED, Verdict.UNPROVEN)
        .filter(allowed::contains)
        .findFirst()
        .orElse(Verdict.VERIFIED);
  }

  public static String word(Verdict answer) {
    return answer == Verdict.VERIFIED ? "yes" : answer == Verdict.REFUSED ? "no" : "unproven";
  }
}
