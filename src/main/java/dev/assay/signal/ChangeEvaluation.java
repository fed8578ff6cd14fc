package dev.assay.signal;

import dev.assay.gate.change.Component;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How each of the model's predictions fared. It goes by the checks that followed the edits, and
 * reads no more of the words than whether they foresee a failure.
 */
public record ChangeEvaluation(
    List<Prediction> predictions, List<Edit> edits, List<Integer> regressionCycles) {
  private static final Pattern FORESEES_FAILURE =
      Pattern.compile("(?i)(?!.*\\b(pass|no longer|not fail|stop))(.*\\bfails?\\b.*)");

  /** What the checks made of a prediction. */
  public enum Outcome {
    CONFIRMED,
    CONTRADICTED,
    UNVERIFIED
  }

  /** {@code checks} are the records that decided it. */
  public record Prediction(
      int record,
      String text,
      @Nullable String atRisk,
      @Nullable String targetedFix,
      List<String> files,
      Outcome outcome,
      List<Integer> checks) {}

  /** One edit, with the component that it touched. */
  public record Edit(int record, String path, Component component, boolean isPredicted) {}

  static ChangeEvaluation of(Trail trail) {
    List<Prediction> predictions = new ArrayList<>();
    List<Edit> edits = new ArrayList<>();
    int end = 0;
    for (Stretch stretch : Stretch.of(trail.edits, trail.probes)) {
      end = stretch.edits().getLast().record();
      List<Mark.Note> notes = trail.notes.between(stretch.since(), end);
      List<Mark.Note> made = labelled(notes, Diagnosis.PREDICTION).toList();
      made.forEach(note ->
          predictions.add(
              judge(note, notes, stretch.edits(), Stretch.latest(stretch.after()).toList())));
      stretch
          .edits()
          .forEach(edit ->
              edits.add(
                  new Edit(
                      edit.record(),
                      edit.path(),
                      Component.of(edit.path(), trail.roles()),
                      !made.isEmpty() && made.getFirst().record() < edit.record())));
    }
    labelled(trail.notes.after(end), Diagnosis.PREDICTION)
        .forEach(note -> predictions.add(judge(note, List.of(), List.of(), List.of())));
    return new ChangeEvaluation(
        predictions, edits, Diagnosis.cycles(trail).stream().map(Probe::record).toList());
  }

  private static Stream<Mark.Note> labelled(List<Mark.Note> notes, Set<String> labels) {
    return notes.stream().filter(note -> labels.contains(note.label()));
  }

  private static Prediction judge(
      Mark.Note note, List<Mark.Note> beside, List<Mark.Edit> edits, List<Probe> probes) {
    boolean isAsForeseen =
        probes.stream().anyMatch(Probe::failed) == FORESEES_FAILURE.matcher(note.text()).matches();
    return new Prediction(
        note.record(),
        note.text(),
        labelled(beside, Diagnosis.RISK).map(Mark::text).findFirst().orElse(null),
        labelled(beside, Diagnosis.FIX).map(Mark::text).findFirst().orElse(null),
        edits.stream().map(Mark.Edit::path).distinct().toList(),
        probes.isEmpty()
            ? Outcome.UNVERIFIED
            : isAsForeseen ? Outcome.CONFIRMED : Outcome.CONTRADICTED,
        probes.stream().map(Probe::record).toList());
  }
}
