package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ContextGiven;
import dev.assay.ledger.Event.HookRan;
import dev.assay.ledger.Event.LessonsDrawn;
import dev.assay.ledger.Event.PreflightTaken;
import dev.assay.ledger.Event.ProfileChosen;
import dev.assay.ledger.Event.ReviewNoted;
import dev.assay.verify.Words;

/** The words for the records of what is added to the plain loop: context, hooks, reviews. */
final class Additions {
  private Additions() {}

  static Row of(Entry entry) {
    int seq = entry.seq();
    return switch (entry.event()) {
      case ContextGiven given ->
          new Row(seq, "context", Words.of(given.topic()) + ": " + given.subject(), Tone.MUTED);
      case ProfileChosen chosen -> new Row(seq, "profile", chosen.profile(), Tone.MUTED);
      case PreflightTaken taken ->
          new Row(
              seq,
              "preflight",
              Words.count(taken.requirements().size(), "requirement")
                  + ", "
                  + Words.count(taken.ciChecks().size(), "check")
                  + " in CI",
              Tone.MUTED);
      case HookRan hook ->
          new Row(
              seq,
              "hook",
              hook.moment().replace('_', ' ')
                  + ": "
                  + hook.command()
                  + (hook.ok()
                      ? ""
                      : " → blocked"
                          + (hook.output().isBlank() ? "" : ": " + hook.output().strip())),
              hook.ok() ? Tone.MUTED : Tone.WARNING);
      case ReviewNoted note ->
          new Row(
              seq,
              Words.of(note.severity()),
              note.path() + (note.line() == 0 ? "" : ":" + note.line()) + ": " + note.text(),
              Tone.NARRATIVE);
      case LessonsDrawn drawn ->
          new Row(
              seq,
              "learned",
              "from run "
                  + drawn.run()
                  + (drawn.lessons().isEmpty()
                      ? ": nothing worth keeping"
                      : ":\n" + String.join("\n", drawn.lessons())),
              Tone.NARRATIVE);
      default -> throw new IllegalArgumentException(entry.kind());
    };
  }
}
