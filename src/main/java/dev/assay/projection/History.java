package dev.assay.projection;

import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Event.HistoryCarried;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.Said;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Records;
import dev.assay.verify.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** What the model is to know of a session's earlier runs. */
public final class History {
  private History() {}

  /** The last task's conversation, which holds those before it, and what has happened since. */
  public static Optional<HistoryCarried> of(List<Records> runs) {
    Deque<Said> said = new ArrayDeque<>();
    for (Records run : runs.reversed()) {
      if (run.last(PromptSet.class).isPresent()) {
        said.addFirst(note(outcome(run)));
        Conversation conversation = new Conversation();
        run.all().forEach(conversation::accept);
        conversation.said().reversed().forEach(said::addFirst);
        break;
      }
      said.addFirst(
          note(
              run.last(ToolFinished.class)
                  .map(
                      command ->
                          "The person ran: "
                              + command.subject()
                              + "\nExit code "
                              + command.exitCode()
                              + "\n"
                              + Conversation.clip(command.output(), Conversation.LONGEST_RESULT))
                  .orElseGet(() -> outcome(run))));
    }
    return runs.reversed().stream()
        .limit(1)
        .flatMap(run -> run.last(RunStarted.class).stream())
        .map(last -> new HistoryCarried(last.run(), List.copyOf(said)))
        .findFirst();
  }

  private static String outcome(Records run) {
    return "The run ended: "
        + run.last(RunEnded.class).map(Narration::of).orElse("error")
        + run.last(VerdictReached.class)
            .map(
                verdict ->
                    ". Verdict: "
                        + Words.of(verdict.verdict())
                        + verdict.reasons().stream()
                            .filter(reason -> reason.code().blocks())
                            .map(reason -> "\n- " + reason.text())
                            .collect(joining()))
            .orElse("");
  }

  private static Said note(String text) {
    return new Said("[From the harness] " + text, null, null);
  }
}
