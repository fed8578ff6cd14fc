package dev.assay.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.projection.Narration;
import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import dev.assay.session.Conclusion;
import dev.assay.session.Feed;
import dev.assay.session.Request;
import dev.assay.session.Update;
import dev.assay.verify.Printable;
import dev.assay.verify.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.Scanner;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The run as lines that are printed once. Each item starts with a label in the harness's words, and
 * its other lines are indented, so that outside text cannot pass for an item.
 */
public final class PlainLines implements FrontEnd {
  private static final int LABEL_WIDTH = 11;

  private final PrintStream out;
  private final InputStream in;
  private final AtomicReference<RunView.@Nullable Question> waiting = new AtomicReference<>();

  /** Questions are answered from {@code in}. */
  public PlainLines(PrintStream out, InputStream in) {
    this.out = out;
    this.in = in;
  }

  @Override
  public Conclusion show(Feed feed) throws InterruptedException {
    return resume(feed, 0);
  }

  /** Goes on from where another front end left off, having shown {@code shown} records. */
  public Conclusion resume(Feed feed, int shown) throws InterruptedException {
    RunView view = new RunView();
    BlockingQueue<Update> updates = new LinkedBlockingQueue<>();
    feed.subscribe(updates::add);
    while (true) {
      switch (updates.take()) {
        case Update.Progressed _ -> {}
        case Update.Recorded(Entry entry) -> {
          view.accept(entry);
          if (entry.seq() > shown) {
            print(entry, feed);
          }
        }
        case Update.Finished(Conclusion conclusion) -> {
          sumUp(view, conclusion);
          return conclusion;
        }
      }
      if (updates.isEmpty()) {
        out.flush();
      }
    }
  }

  private void print(Entry entry, Feed feed) {
    Event event = entry.event();
    if (event instanceof ModelReplied reply && !reply.text().isBlank()) {
      print("model", reply.text().strip().lines().map(line -> "> " + line).collect(joining("\n")));
    } else if (event instanceof PersonAsked asked && feed.isLive()) {
      ask(entry.seq(), asked, feed);
    } else if (event instanceof FeedbackSent feedback) {
      print("sent back", feedback.text());
    } else if (event instanceof ToolCalled call && call.tool().equals("bash")) {
      print("running", call.subject());
    } else if (!Narration.isRoutine(event)
        && !(event instanceof ToolCalled
            || event instanceof RunEnded
            || event instanceof VerdictReached)) {
      print(Narration.of(entry));
    }
  }

  private void ask(int record, PersonAsked asked, Feed feed) {
    print(
        asked.approval() ? "approval" : "question",
        (asked.question() + "\n" + asked.detail()).strip());
    try {
      // What was typed before the question showed is no answer to it.
      in.readNBytes(in.available());
    } catch (IOException _) {
      // The read below meets the same fault, and reports it.
    }
    print(
        "type",
        asked.approval()
            ? "y to allow, or n or a reason to refuse, then Enter"
            : "your answer, then Enter");
    out.flush();
    // On a thread of its own, so that a cancelled run does not wait for a line.
    if (waiting.getAndSet(new RunView.Question(record, asked)) == null) {
      Thread.ofPlatform().name("answer").daemon().start(() -> feed.send(answer()));
    }
  }

  private Request answer() {
    Scanner typed = new Scanner(in, UTF_8);
    if (!typed.hasNextLine()) {
      return new Request.Leave();
    }
    String line = typed.nextLine().strip();
    RunView.Question question = requireNonNull(waiting.getAndSet(null));
    int record = question.record();
    return question.asked().approval()
        ? new Request.Answer(
            record, line.matches("(?i)y|yes"), line.matches("(?i)y|yes|n|no") ? "" : line)
        : new Request.Answer(record, !line.isEmpty(), line);
  }

  /** Prints how the run came out. */
  public void sumUp(RunView view, Conclusion conclusion) {
    List<Row> evidence = Evidence.rows(view, Optional.of(conclusion));
    out.println();
    print("stop", Narration.of(conclusion.end()));
    print(evidence.getFirst());
    for (Reason reason : conclusion.verdict().reasons()) {
      print(
          "reason",
          Row.label(reason.code())
              + ": "
              + reason.text()
              + " [record "
              + reason.record()
              + "]"
              + (reason.code().blocks() && !reason.command().isEmpty()
                  ? "\nto see it: " + reason.command()
                  : ""));
    }
    evidence.stream().skip(1).forEach(this::print);
    out.flush();
  }

  private void print(Row row) {
    print(row.label(), row.text());
  }

  private void print(String label, String text) {
    String head = label + ":" + " ".repeat(Math.max(1, LABEL_WIDTH - label.length() - 1));
    out.println(head + Printable.text(text).replace("\n", "\n" + " ".repeat(LABEL_WIDTH)));
  }
}
