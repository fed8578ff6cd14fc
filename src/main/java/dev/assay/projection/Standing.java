package dev.assay.projection;

import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.FileDigest;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.VerdictReached;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.SequencedSet;
import java.util.stream.Stream;

/** Where the work stands, in the harness's words, for whoever takes it up with no memory of it. */
public final class Standing {
  private static final int MOST_FILES = 60;
  private static final int MOST_ACTIONS = 15;

  private final Plan plan = new Plan();
  private final SequencedSet<String> edited = new LinkedHashSet<>();
  private final Deque<String> actions = new ArrayDeque<>();
  private String verdict = "";

  public void accept(Entry entry) {
    plan.accept(entry);
    if (entry.event() instanceof ToolFinished done && !Narration.isRoutine(done)) {
      done.files().stream()
          .filter(_ -> done.diff() != null)
          .map(FileDigest::path)
          .forEach(edited::addLast);
      actions.add(
          "record " + entry.seq() + ": " + Conversation.clip(Narration.of(entry).text(), 200));
      if (actions.size() > MOST_ACTIONS) {
        actions.remove();
      }
    } else if (entry.event() instanceof VerdictReached reached) {
      verdict = Narration.withReasons(reached);
    }
  }

  public Plan plan() {
    return plan;
  }

  /** The plan, the files and the verdict. */
  public String brief() {
    return Stream.of(
            listed("Steps done", plan.doneSteps()),
            listed("Steps open", plan.openSteps()),
            edited.isEmpty()
                ? ""
                : "Files edited: "
                    + edited.reversed().stream().limit(MOST_FILES).collect(joining(", "))
                    + (edited.size() > MOST_FILES ? " and more" : ""),
            verdict.isEmpty() ? "" : "Last verdict: " + verdict)
        .filter(part -> !part.isEmpty())
        .collect(joining("\n"));
  }

  /** As {@link #brief}, with the latest calls. */
  public String whole() {
    return (brief() + "\n" + listed("Latest calls", actions)).strip();
  }

  public static String listed(String title, Collection<String> items) {
    return items.isEmpty() ? "" : title + ":\n- " + String.join("\n- ", items);
  }
}
