package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.FilesRestored;
import dev.assay.ledger.Event.HistoryCarried;
import dev.assay.ledger.Event.PromptSet;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.Said;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WorkTraced;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.Stop;
import dev.assay.verify.Words;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What the model is to know of a session's earlier runs. */
public final class History {
  private static final int MOST_REQUESTS = 50;
  private static final int LONGEST_REQUEST = 4000;

  private History() {}

  /**
   * The last conversation, which holds those before it, and what has happened since. An open plan
   * comes along, unless the person cancelled it and this run is not meant to go on with it.
   */
  public static Optional<HistoryCarried> of(List<Records> runs, boolean goesOn) {
    Plan plan = new Plan();
    boolean keepsPlan = goesOn;
    Deque<Said> said = new ArrayDeque<>();
    Conversation conversation = new Conversation();
    SeenFiles seen = new SeenFiles();
    for (Records run : runs.reversed()) {
      news(run)
          .ifPresent(text -> said.addFirst(new Said("[From the harness] " + text, null, null)));
      if (run.last(PromptSet.class).isPresent()) {
        run.all()
            .forEach(
                ((Consumer<Entry>) conversation::accept)
                    .andThen(seen::accept)
                    .andThen(plan::accept));
        keepsPlan |= run.last(RunEnded.class).filter(end -> end.stop() == Stop.CANCELLED).isEmpty();
        // A run that failed between a call and its result would spoil every later request.
        conversation
            .unanswered()
            .reversed()
            .forEach(call -> said.addFirst(new Said("[interrupted]", call.id(), null)));
        conversation.said().reversed().forEach(said::addFirst);
        break;
      }
    }
    List<String> requests = conversation.requests();
    return said.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new HistoryCarried(
                runs.getLast().start().run(),
                List.copyOf(said),
                requests.stream()
                    .skip(Math.max(0, requests.size() - MOST_REQUESTS))
                    .map(request -> Conversation.clip(request, LONGEST_REQUEST))
                    .toList(),
                conversation.summary(),
                seen.all(),
                keepsPlan ? plan.unfinished() : List.of()));
  }

  private static Optional<String> news(Records run) {
    if (run.start().kind() != RunKind.COMMAND) {
      return Optional.of(
          (run.start().kind().isATeams()
                  ? "Workers, on a branch and not in these files, had: " + run.start().task() + "\n"
                  : "")
              + "The run ended: "
              + run.last(RunEnded.class).map(Narration::of).orElse("error")
              + run.last(VerdictReached.class)
                  .map(verdict -> ". Verdict: " + Narration.withReasons(verdict))
                  .orElse("")
              + "\nRecords are numbered anew from here, so earlier ones cannot be cited.");
    }
    if (run.last(WorkTraced.class).isPresent()) {
      return run.last(WorkTraced.class)
          .map(work ->
              "The person took another way of doing the last task, which changed "
                  + Words.some(work.files()));
    }
    return run.last(FilesRestored.class)
        .map(restored ->
            "The person used "
                + run.start().task()
                + ", which changed "
                + Words.some(restored.files()))
        .or(() ->
            run.last(ToolFinished.class)
                .map(command ->
                    "The person ran: "
                        + command.subject()
                        + "\nExit code "
                        + command.exitCode()
                        + "\n"
                        + Conversation.clip(command.output(), Conversation.LONGEST_RESULT)));
  }
}
