package dev.assay.ui;

import dev.assay.bundle.Bundle;
import dev.assay.ledger.Event.ChangeCaptured;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Scrubber;
import dev.assay.ledger.Stop;
import dev.assay.projection.Answers;
import dev.assay.projection.Narration;
import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import dev.assay.projection.Tone;
import dev.assay.session.Conclusion;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Verdict;
import dev.assay.verify.Words;
import dev.assay.workspace.Diff;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a finished run left behind, each artifact named by its purpose. */
public final class Evidence {
  private Evidence() {}

  public static List<Row> rows(RunView view, Optional<Conclusion> conclusion) {
    List<Row> rows = new ArrayList<>();
    conclusion
        .map(Conclusion::verdict)
        .ifPresent(verdict -> rows.add(row(verdict).in(Tone.of(verdict.verdict()))));
    view.answers()
        .ifPresent(answers ->
            rows.add(
                row(
                    "answers",
                    "nothing broke: "
                        + Answers.word(answers.nothingBroke())
                        + "; the task is done: "
                        + Answers.word(answers.taskDone()))));
    rows.add(
        row("ledger", Words.count(view.records(), "record") + "; claims: " + view.claimCounts()));
    Optional<Bundle> written = conclusion.flatMap(Conclusion::bundle);
    if (written.isEmpty()) {
      rows.add(
          new Row(
              List.of(),
              "bundle",
              conclusion
                  .map(ended -> ended.end().message())
                  .orElse("it is written and signed when the run ends"),
              Tone.WARNING));
      return rows;
    }
    Bundle bundle = written.get();
    rows.add(row("bundle", bundle.folder().toString()));
    rows.add(row("to read", BundleFiles.REVIEW + ", or assay review BUNDLE"));
    rows.add(
        row(
            "to apply",
            BundleFiles.PATCH
                + " ("
                + view.latest(ChangeCaptured.class)
                    .map(change -> Narration.size(change.files()))
                    .orElse("none")
                + ")"));
    if (view.latest(ChangeCaptured.class).filter(Evidence::hidesSomething).isPresent()) {
      rows.add(
          row(
                  "but",
                  "secrets are left out of it, so it may not apply; the workspace has the change"
                      + " whole")
              .in(Tone.WARNING));
    }
    rows.add(
        row("to check", "assay verify BUNDLE, or java -jar " + BundleFiles.VERIFIER + " BUNDLE"));
    rows.add(row("signer", bundle.signer()));
    bundle.trust().forEach(note -> rows.add(new Row(List.of(), "note", note, Tone.MUTED)));
    return rows;
  }

  private static boolean hidesSomething(ChangeCaptured change) {
    return !Scrubber.markersIn(change.patch()).isEmpty()
        || change.patch().contains("\n" + Diff.WITHHELD);
  }

  /** All of it, with why the run stopped and every reason for its verdict. */
  static List<Row> summary(RunView view, Conclusion conclusion) {
    List<Row> rows = new ArrayList<>(rows(view, Optional.of(conclusion)));
    rows.addAll(
        1,
        conclusion.verdict().reasons().stream()
            .map(reason ->
                row(
                    "reason",
                    Row.label(reason.code())
                        + ": "
                        + reason.text()
                        + " [record "
                        + reason.record()
                        + "]"
                        + (reason.code().blocks() && !reason.command().isEmpty()
                            ? "\nto see it: " + reason.command()
                            : "")))
            .toList());
    rows.addFirst(row("stop", Narration.of(conclusion.end())));
    return rows;
  }

  /** What a session says after a task. On the screen, the stop and the verdict are rows already. */
  static List<Row> outcome(Conclusion conclusion, boolean withVerdict) {
    Verdict verdict = conclusion.verdict().verdict();
    List<Row> rows = new ArrayList<>();
    if (conclusion.end().stop() != Stop.COMPLETED
        && (withVerdict || conclusion.bundle().isEmpty())) {
      rows.add(row("stop", Narration.of(conclusion.end())).in(Tone.WARNING));
    }
    if (withVerdict) {
      rows.add(row(conclusion.verdict()));
    }
    conclusion.verdict().reasons().stream()
        .filter(reason -> reason.code().blocks())
        .forEach(reason -> rows.add(row("reason", reason.text()).in(Tone.of(reason.code()))));
    if (verdict != Verdict.VERIFIED && !conclusion.isUnchanged()) {
      rows.add(
          row(
                  "base",
                  "stays as it was, so the next task is judged with this one. /accept moves it on.")
              .in(Tone.MUTED));
    }
    return rows;
  }

  private static Row row(VerdictReached reached) {
    return row("verdict", Words.of(reached.verdict()) + ". " + Narration.meaning(reached));
  }

  private static Row row(String label, String text) {
    return new Row(List.of(), label, text, Tone.PLAIN);
  }
}
