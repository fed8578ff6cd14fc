package dev.assay.ui;

import dev.assay.ledger.Event.PersonAsked;
import dev.assay.projection.Row;
import dev.assay.projection.Tone;
import dev.assay.session.Prompt;
import dev.assay.session.Request;
import dev.assay.workspace.Diff;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What waits for the person's answer: an approval, the model's question, or a command's prompt.
 *
 * @param record 0 for a prompt, which is no part of a run
 * @param kind what an approval may be extended to; empty if nothing
 */
record Asking(
    int record,
    boolean isApproval,
    Row question,
    String detail,
    List<String> options,
    String kind,
    boolean isSecret) {
  static Asking of(int record, PersonAsked asked) {
    List<String> options =
        !asked.approval()
            ? List.of()
            : asked.kind().isEmpty()
                ? List.of("yes", "no; a reason may follow the number")
                : List.of(
                    "yes, once",
                    "yes, and all " + asked.kind(),
                    "no; a reason may follow the number");
    return new Asking(
        record,
        asked.approval(),
        new Row(
            List.of(record),
            asked.approval() ? "approval" : "question",
            asked.question(),
            asked.approval() ? Tone.PLAIN : Tone.NARRATIVE),
        asked.detail(),
        options,
        asked.kind(),
        false);
  }

  static Asking of(Prompt prompt) {
    return new Asking(
        0,
        false,
        new Row("question", prompt.question()),
        "",
        prompt.options(),
        "",
        prompt.secret());
  }

  /** The question and all that it is about, with its options numbered if they are to be typed. */
  List<Row> rows(boolean withOptions) {
    List<Row> rows = new ArrayList<>(List.of(question));
    Diff diff = Diff.parse(detail);
    diff.files().forEach(file -> rows.add(Diffs.row(file, Set.of())));
    if (diff.files().isEmpty() && !detail.isEmpty()) {
      rows.add(new Row("about", detail));
    }
    IntStream.range(0, withOptions ? options.size() : 0)
        .forEach(index -> rows.add(new Row("option " + (index + 1), options.get(index))));
    return rows;
  }

  Request.Answer answer(String typed) {
    return isApproval
        ? Request.Answer.toApproval(record, typed, !kind.isEmpty())
        : new Request.Answer(record, !typed.isBlank(), false, typed.strip());
  }
}
