package dev.assay.agent;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.context.memory.Memo;
import dev.assay.context.memory.Memory;
import dev.assay.ledger.Event.GateStarted;
import dev.assay.ledger.Event.LessonsDrawn;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonAnswered;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.ledger.Stop;
import dev.assay.projection.Conversation;
import dev.assay.projection.Narration;
import dev.assay.projection.Standing;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Has a model say what verified runs teach about the project, and keeps that in memory. */
public record Lessons(Ledger ledger, Dialogue dialogue, Memory memory) {
  private static final int MOST_FROM_A_RUN = 3;
  private static final int MOST_KNOWN = 40;
  private static final int LONGEST_ACCOUNT = 24_000;
  private static final Pattern LESSON =
      Pattern.compile("(?m)^\\W*LESSON\\W+([\\w-]{1,40})\\W*:[\\s*]*(.{10,500}?)\\s*$");

  public RunEnded draw(List<Records> runs) throws IOException {
    for (Records run : runs) {
      String known =
          Standing.listed(
              "Known lessons",
              memory.lessons().stream()
                  .limit(MOST_KNOWN)
                  .map(kept ->
                      "LESSON " + kept.memo().parts().get(1) + ": " + kept.memo().parts().getLast())
                  .toList());
      Optional<ModelReplied> reply =
          dialogue.aside().ask("lessons.txt", (known + "\n\nThe run:\n" + account(run)).strip());
      if (reply.isEmpty() || reply.get().text().isBlank()) {
        return new RunEnded(Stop.ERROR, "the model gave no answer about run " + run.start().run());
      }
      List<Memo.Note> lessons =
          LESSON
              .matcher(ledger.scrubber().scrub(reply.get().text()))
              .results()
              .limit(MOST_FROM_A_RUN)
              .map(lesson ->
                  new Memo.Note(
                      Memo.LESSONS, lesson.group(1).toLowerCase(Locale.ROOT), lesson.group(2)))
              .toList();
      memory.learn(run.start().run(), lessons);
      ledger.append(
          Provenance.MODEL,
          new LessonsDrawn(
              run.start().run(),
              lessons.stream().map(lesson -> lesson.drawer() + ": " + lesson.text()).toList(),
              reply.get().usage()));
    }
    return new RunEnded(Stop.COMPLETED, "");
  }

  private static String account(Records run) {
    return Conversation.clip(
        run.all()
            .filter(entry ->
                !Narration.isRoutine(entry.event())
                    && !(entry.event() instanceof ToolCalled
                        || entry.event() instanceof GateStarted
                        || entry.event() instanceof PersonAnswered))
            .map(entry ->
                Narration.of(entry).label()
                    + ": "
                    + Narration.of(entry).text()
                    + (entry.event() instanceof ToolFinished done
                            && (!done.ok() || done.diff() != null)
                        ? "\n"
                            + Conversation.clip(requireNonNullElse(done.diff(), done.output()), 600)
                        : ""))
            .collect(joining("\n")),
        LONGEST_ACCOUNT);
  }
}
