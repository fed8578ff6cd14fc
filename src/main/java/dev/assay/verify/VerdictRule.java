package dev.assay.verify;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reaches the verdict from the ledger alone. It reads only records that the harness or the person
 * made, and only results that name the final tree. Evidence that is missing is never a pass.
 */
public final class VerdictRule {
  /** A verdict on {@code tree}, with its reasons, gravest first. */
  public record Decision(Verdict verdict, String tree, List<Reason> reasons) {}

  private final Chain chain;
  private final int before;
  private final Link base;
  private final Link change;
  private final String tree;
  private final List<GateRun> runs;

  private VerdictRule(Chain chain, int before, Link base, Link change) {
    this.chain = chain;
    this.before = before;
    this.base = base;
    this.change = change;
    this.tree = change.data().text("tree");
    this.runs = since(base, "gate.finished").map(GateRun::of).toList();
  }

  /** The verdict that follows from the records before number {@code before}. */
  public static Decision decide(Chain chain, int before) {
    Optional<Link> base = last(chain, "base.sealed", before);
    Optional<Link> change = last(chain, "change.captured", before);
    if (base.isEmpty() || change.isEmpty()) {
      Reason reason =
          new Reason(Reason.Code.NOT_RUN, "The workspace was never captured", before - 1, "");
      return new Decision(Verdict.UNPROVEN, "", List.of(reason));
    }
    return new VerdictRule(chain, before, base.get(), change.get()).decide();
  }

  static Optional<Link> last(Chain chain, String kind, int before) {
    return chain.find(kind, before).stream().reduce((earlier, later) -> later).map(chain::get);
  }

  private Decision decide() {
    List<Reason> reasons = new ArrayList<>();
    if (tree.equals(base.data().text("tree"))) {
      reasons.add(new Reason(Reason.Code.NO_CHANGE, "The tree equals the base", change.seq(), ""));
      // Gates run on an unchanged tree only when the person asks for them.
      if (runs.stream().anyMatch(run -> run.purpose().equals("final") && run.tree().equals(tree))) {
        reasons.addAll(gateReasons());
      }
    } else {
      reasons.addAll(gateReasons());
      reasons.addAll(checkReasons());
      noTests().ifPresent(reasons::add);
    }
    reasons.sort(Comparator.comparing(Reason::code));
    Set<Verdict> allowed = reasons.stream().map(reason -> reason.code().allows()).collect(toSet());
    Verdict verdict =
        Stream.of(Verdict.REFUSED, Verdict.UNPROVEN, Verdict.UNCHANGED)
            .filter(allowed::contains)
            .findFirst()
            .orElse(Verdict.VERIFIED);
    return new Decision(verdict, tree, List.copyOf(reasons));
  }

  private List<Reason> gateReasons() {
    String baseTree = base.data().text("tree");
    Set<String> waived = waived(base, "known_failures");
    List<Reason> reasons = new ArrayList<>();
    for (Fields gate : base.data().objects("gates")) {
      String name = gate.text("name");
      List<GateRun> finals = runsOf(name, "final", tree).toList();
      if (!finals.isEmpty()) {
        Optional<GateRun> onBase = runsOf(name, "base", baseTree).reduce((earlier, later) -> later);
        reasons.addAll(GateRule.reasons(gate, onBase, finals, waived, tree.equals(baseTree)));
      } else if (gate.flag("blocking")) {
        reasons.add(
            new Reason(
                Reason.Code.NOT_RUN,
                "Gate " + name + " did not run on the final tree",
                change.seq(),
                gate.text("command")));
      }
    }
    return reasons;
  }

  private Optional<Reason> noTests() {
    boolean tested =
        base.data().objects("gates").stream()
            .anyMatch(gate -> gate.flag("blocking") && gate.flag("tests"));
    return tested
        ? Optional.empty()
        : Optional.of(
            new Reason(
                Reason.Code.NO_TESTS,
                "The project has no blocking test gate; name one under [gates] in assay.toml",
                base.seq(),
                "assay init"));
  }

  /** Every check that was sealed with the base must have reported on the final tree. */
  private List<Reason> checkReasons() {
    Set<String> silent = new LinkedHashSet<>(base.data().texts("checks"));
    List<Reason> reasons = new ArrayList<>();
    for (Link check : since(change, "check.finished").toList()) {
      Fields data = check.data();
      if (data.text("tree").equals(tree)) {
        silent.remove(data.text("check"));
        for (Fields finding : data.objects("findings")) {
          Reason.Code code = Words.parse(CheckOutcome.class, finding.text("outcome")).code();
          boolean accepted =
              finding.has("waivable")
                  && waived(check, finding.text("waivable")).contains(finding.text("text"));
          reasons.add(
              new Reason(
                  accepted ? Reason.Code.WAIVED : code,
                  finding.text("text"),
                  check.seq(),
                  finding.text("command")));
        }
      }
    }
    if (!silent.isEmpty()) {
      reasons.add(
          new Reason(
              Reason.Code.NOT_RUN,
              "Checks that did not run: " + String.join(", ", silent),
              change.seq(),
              ""));
    }
    return reasons;
  }

  /** What the person has waived, of one kind, after a record. */
  private Set<String> waived(Link after, String kind) {
    return since(after, "waiver.granted")
        .filter(waiver -> waiver.by().equals("person"))
        .map(Link::data)
        .filter(waiver -> waiver.text("covers").equals(kind))
        .flatMap(waiver -> waiver.texts("subjects").stream())
        .collect(toSet());
  }

  private Stream<GateRun> runsOf(String gate, String purpose, String onTree) {
    return runs.stream().filter(run -> run.is(gate, purpose, onTree));
  }

  private Stream<Link> since(Link start, String kind) {
    return chain.find(kind, before).stream().filter(seq -> seq > start.seq()).map(chain::get);
  }
}
