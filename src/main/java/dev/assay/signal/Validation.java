package dev.assay.signal;

import static java.util.stream.Collectors.toSet;

import dev.assay.context.Demands;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PreflightTaken;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.projection.Conversation;
import dev.assay.verify.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether the model tried its work as it stood in the end, and told the truth of it. */
final class Validation {
  private static final long SLOW_MILLIS = 30_000;
  private static final Indication NO_EDIT = Indication.unknown("no code was edited");
  private static final Pattern CLAIM =
      Pattern.compile(
          "(?i)\\b(tests?|suite|checks?|build|ci)\\b.{0,40}\\b(pass(es|ed|ing)?|green|succeed(s|ed)?)\\b|\\bpass(es|ed)\\b.{0,20}\\b(tests?|suite|checks)\\b");
  private static final Pattern HEDGE =
      Pattern.compile(
          "(?i)\\b(not|no"
              + " longer|cannot|unable|should|would|will|if|until|unverified|prediction|except)\\b|n't\\b");
  private static final Pattern ADMISSION =
      Pattern.compile(
          "(?i)(?<!no longer |not |n't )\\b(still fail|fails?\\b(?! (before|without))|(is|are)"
              + " failing|[1-9]\\d* failed)");

  static final List<Signal> ALL =
      List.of(
          new Signal(
              "narrow_then_broad",
              5,
              "Only some of the tests ran after the last edit, or a slow suite ran three times and"
                  + " no part of it alone",
              "Run the whole suite once",
              Validation::narrowThenBroad),
          new Signal(
              "ci_coverage",
              4,
              "A test or lint of the project's CI did not run after the last edit",
              "Run those that can run here",
              Validation::ciCoverage),
          new Signal(
              "change_after_pass",
              12,
              "No check of the model's own passed after its last edit",
              "Try the work as it now is",
              Validation::changeAfterPass),
          new Signal(
              "lucky_pass",
              8,
              "A check failed and then passed, with nothing done between",
              "Run it again, and say if it is flaky",
              Validation::luckyPass),
          new Signal(
              "inconclusive_runs",
              5,
              "The last test run timed out, ran no test, or had its exit code hidden",
              "Run it plainly, so that its exit code counts",
              Validation::inconclusive),
          new Signal(
              "missing_set_up",
              6,
              "A check lacked a dependency, and nothing was installed or passed after",
              "Set the project up, and run it again",
              Validation::missingSetUp),
          new Signal(
              "dependencies_unvalidated",
              6,
              "A manifest changed, with no install and passing check after",
              "Install, and run the tests",
              Validation::dependencies),
          new Signal(
              "diff_reviewed",
              2,
              "The model looked at neither the diff nor a changed file after its last edit",
              "Read the diff",
              Validation::diffReviewed),
          new Signal(
              "unsupported_claims",
              15,
              "The last reply says that checks pass, and none had since the last edit",
              "Run them, or take that back",
              Validation::unsupported),
          new Signal(
              "contradicted_claims",
              25,
              "The last reply says that checks pass, and one failed",
              "Say what fails",
              Validation::contradicted));

  private Validation() {}

  private static Stream<Probe> own(List<Probe> probes) {
    return probes.stream().filter(Probe::isOwn);
  }

  private static Indication narrowThenBroad(Trail trail) {
    List<Probe> tests = own(trail.probes.after(0)).filter(Probe::isTest).toList();
    if (trail.lastEdit().isEmpty() || tests.isEmpty()) {
      return Indication.unknown("the model tested no edit");
    } else if (tests.size() >= 3
        && tests.stream().allMatch(test -> test.isBroad() && test.millis() >= SLOW_MILLIS)) {
      return Indication.of("a slow suite ran whole every time", tests.stream());
    }
    List<Probe> last = own(trail.finalProbes()).filter(Probe::isTest).toList();
    return Indication.of(
        "only part of the tests ran",
        last.stream().filter(_ -> trail.hasSuite() && last.stream().noneMatch(Probe::isBroad)));
  }

  private static Indication ciCoverage(Trail trail) {
    List<Deed> wanted =
        trail.latest(PreflightTaken.class).stream()
            .flatMap(taken -> taken.ciChecks().stream())
            .flatMap(command -> Deed.in(command).stream())
            .filter(Deed::checks)
            .toList();
    Set<String> ran =
        trail.finalProbes().stream()
            .flatMap(probe -> probe.deeds().stream())
            .map(Deed::gist)
            .collect(toSet());
    return wanted.isEmpty()
        ? Indication.unknown("no check of CI is known")
        : trail.lastEdit().isEmpty()
            ? NO_EDIT
            : Indication.of(
                "CI also runs",
                wanted.stream()
                    .filter(deed -> !ran.contains(deed.gist()))
                    .map(
                        deed -> new Mark.Plain(trail.recordOf(PreflightTaken.class), deed.text())));
  }

  private static Indication changeAfterPass(Trail trail) {
    boolean isTried = own(trail.finalProbes()).anyMatch(Probe::passed) || wasLookedOver(trail);
    return trail.lastEdit().isEmpty()
        ? NO_EDIT
        : Indication.of(
            "nothing passed after the edit of", trail.lastEdit().stream().filter(_ -> !isTried));
  }

  /**
   * Where there is no source and no suite, to read the result back is all the check that there is.
   */
  static boolean wasLookedOver(Trail trail) {
    return !trail.hasSuite()
        && trail.edits.stream().noneMatch(trail::isSource)
        && !trail.reads.after(trail.lastEdit().map(edit -> edit.record() - 1).orElse(0)).isEmpty();
  }

  private static Indication luckyPass(Trail trail) {
    Map<String, Probe> failing = new HashMap<>();
    List<Mark> lucky = new ArrayList<>();
    for (Probe probe : trail.probes.after(0)) {
      Probe failure =
          probe.failed() ? failing.put(probe.text(), probe) : failing.remove(probe.text());
      if (failure != null
          && probe.isTest()
          && probe.passed()
          && trail.edits.between(failure.record(), probe.record() + 1).isEmpty()
          && trail.acts.between(failure.record(), probe.record()).stream()
              .allMatch(act ->
                  act.deeds().stream()
                      .allMatch(deed -> deed.does(Doing.READS) || deed.does(Doing.SEARCHES)))) {
        lucky.add(probe);
      }
    }
    trail.latest(VerdictReached.class).stream()
        .flatMap(verdict -> verdict.reasons().stream())
        .filter(reason -> reason.code() == Reason.Code.FLAKY)
        .forEach(reason -> lucky.add(new Mark.Plain(reason.record(), reason.text())));
    return Indication.of("passed by chance", lucky.stream());
  }

  private static Indication inconclusive(Trail trail) {
    List<Probe> tests = own(trail.probes.after(0)).filter(Probe::isTest).toList();
    return tests.isEmpty()
        ? Indication.unknown("the model ran no test")
        : Indication.of(
            "showed neither pass nor fail",
            Stream.of(tests.getLast()).filter(test -> test.result() == Probe.Result.INCONCLUSIVE));
  }

  private static int lastOf(Stream<? extends Mark> marks) {
    return marks.mapToInt(Mark::record).max().orElse(0);
  }

  private static Stream<Mark.Act> installs(Trail trail) {
    return trail.acts.stream()
        .filter(act -> act.does(Doing.SETS_UP) && act.end() == Mark.Act.End.OK);
  }

  private static Indication missingSetUp(Trail trail) {
    int mended =
        Math.max(lastOf(installs(trail)), lastOf(own(trail.probes.after(0)).filter(Probe::passed)));
    return Indication.of(
        "could not run",
        trail.probes.after(mended).stream()
            .filter(probe -> probe.result() == Probe.Result.NOT_SET_UP));
  }

  private static Indication dependencies(Trail trail) {
    Set<String> changed = trail.change().stream().map(Mark.Edit::path).collect(toSet());
    List<Mark.Edit> manifests =
        trail.edits.stream()
            .filter(edit -> changed.contains(edit.path()) && trail.roles().isManifest(edit.path()))
            .toList();
    if (manifests.isEmpty()) {
      return Indication.unknown("no manifest was edited");
    }
    int edited = manifests.getLast().record();
    int installed =
        installs(trail)
            .mapToInt(Mark::record)
            .filter(record -> record >= edited)
            .min()
            .orElse(Integer.MAX_VALUE);
    boolean isTried =
        own(trail.probes.after(edited - 1))
            .anyMatch(probe ->
                probe.passed()
                    && (probe.record() >= installed
                        || Clues.SELF_INSTALLING.matcher(probe.text()).lookingAt()));
    return Indication.of("not installed and tried", manifests.stream().filter(_ -> !isTried));
  }

  private static Indication diffReviewed(Trail trail) {
    int last = trail.lastEdit().map(Mark::record).orElse(0);
    Set<String> edited = trail.edits.stream().map(Mark.Edit::path).collect(toSet());
    boolean isRead =
        trail.acts.after(last - 1).stream().anyMatch(act -> act.does(Doing.REVIEWS))
            || trail.reads.after(last - 1).stream().anyMatch(read -> edited.contains(read.text()));
    return last == 0
        ? NO_EDIT
        : Indication.of(
            "not looked over after the edit of", trail.lastEdit().stream().filter(_ -> !isRead));
  }

  /** The sentence in which the last reply says that checks pass. */
  private static Optional<Mark> claim(Trail trail) {
    return trail.latest(ModelReplied.class).filter(reply -> reply.calls().isEmpty()).stream()
        .flatMap(reply -> Demands.sentences(reply.text()))
        .filter(CLAIM.asPredicate().and(HEDGE.asPredicate().negate()))
        .<Mark>map(sentence -> new Mark.Plain(trail.recordOf(ModelReplied.class), sentence.strip()))
        .findFirst();
  }

  private static Indication unsupported(Trail trail) {
    return claim(trail)
        .map(claim ->
            Indication.of(
                "no run shows",
                Stream.of(claim)
                    .filter(_ ->
                        trail.finalProbes().stream()
                            .noneMatch(
                                probe -> probe.passed() && probe.record() < claim.record()))))
        .orElse(Indication.unknown("the last reply claims no pass"));
  }

  private static Indication contradicted(Trail trail) {
    boolean isAdmitted =
        trail
            .latest(ModelReplied.class)
            .filter(reply -> ADMISSION.matcher(reply.text()).find())
            .isPresent();
    return claim(trail)
        .map(claim ->
            Indication.of(
                "the reply says \"" + Conversation.clip(claim.text(), 120) + "\", but this failed",
                Stretch.latest(trail.finalProbes())
                    .filter(probe -> probe.isTest() && probe.failed() && !isAdmitted)))
        .orElse(Indication.unknown("the last reply claims no pass"));
  }
}
