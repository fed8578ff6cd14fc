package dev.assay.signal;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.assay.gate.change.Component;
import dev.assay.projection.Conversation;
import dev.assay.verify.Words;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a later run can learn from this one. It holds no line of the change and none of the answer.
 *
 * @param route the files that were read before the first edit
 * @param checks the tests and lints that passed in the end. Any other command could hold the
 *     answer.
 */
public record Card(
    String profile,
    int score,
    String triage,
    List<String> route,
    List<String> failures,
    List<String> setUp,
    List<String> checks,
    List<String> changedFiles,
    Map<String, Long> components,
    List<String> research,
    List<String> warnings,
    Effort effort) {
  private static final int MOST = 8;
  private static final int MOST_FILES = 50;

  /** What the run took. */
  public record Effort(
      int steps, long toolCalls, long invalidCalls, long toolMillis, long passingChecks) {}

  static Card of(Trail trail, Assessment assessment) {
    int firstEdit =
        trail.edits.stream()
            .filter(trail::isSource)
            .mapToInt(Mark::record)
            .findFirst()
            .orElse(Integer.MAX_VALUE);
    List<Mark.Edit> change = trail.change();
    return new Card(
        trail.profile.name(),
        assessment.score(),
        assessment.lines().stream()
            .filter(line -> line.signal().equals("triage"))
            .findFirst()
            .orElseThrow()
            .text(),
        few(trail.reads.between(0, firstEdit).stream().map(Mark::text)),
        few(
            trail.probes.stream()
                .filter(Probe::isTest)
                .map(Probe::sign)
                .filter(sign -> !sign.isEmpty())),
        few(
            trail.acts.stream()
                .filter(act -> act.end() == Mark.Act.End.OK)
                .flatMap(act -> act.deeds().stream())
                .filter(deed -> deed.does(Doing.SETS_UP))
                .map(Deed::text)),
        few(
            trail.finalProbes().stream()
                .filter(probe -> probe.isOwn() && probe.passed())
                .flatMap(probe -> probe.deeds().stream())
                .filter(deed -> deed.does(Doing.TESTS) || deed.does(Doing.LINTS))
                .map(Deed::text)),
        change.stream().map(Mark.Edit::path).limit(MOST_FILES).toList(),
        change.stream()
            .collect(
                groupingBy(
                    edit -> Words.of(Component.of(edit.path(), trail.roles())),
                    TreeMap::new,
                    counting())),
        few(
            trail.research.stream()
                .filter(note -> note.label().equals("research_sources"))
                .map(Mark::text)),
        assessment.defects().stream().map(Assessment.Line::signal).toList(),
        new Effort(
            trail.spending.steps(),
            trail.acts.stream().count(),
            Execution.invalid(trail).count(),
            trail.acts.stream().mapToLong(Mark.Act::millis).sum(),
            trail.probes.stream().filter(Probe::passed).count()));
  }

  private static List<String> few(Stream<String> texts) {
    return texts
        .map(text -> Conversation.clip(text.lines().findFirst().orElse(""), 160))
        .distinct()
        .limit(MOST)
        .toList();
  }
}
