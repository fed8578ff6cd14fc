package dev.assay.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event;
import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.ledger.Event.ReviewNoted;
import dev.assay.ledger.Event.RunEnded;
import dev.assay.ledger.Event.TaskLeft;
import dev.assay.ledger.Event.TeamPlanned;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.VerdictReached;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.projection.Narration;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Feed;
import dev.assay.session.Request;
import dev.assay.session.Update;
import dev.assay.verify.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.Scanner;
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
  private final boolean isSpoken;
  private final AtomicReference<@Nullable Asking> waiting = new AtomicReference<>();

  /**
   * Questions are answered from {@code in}. With {@code isSpoken}, it is all in words for a screen
   * reader.
   */
  public PlainLines(PrintStream out, InputStream in, boolean isSpoken) {
    this.out = out;
    this.in = in;
    this.isSpoken = isSpoken;
  }

  @Override
  public void show(Feed feed) throws InterruptedException {
    resume(feed, new Transcript(), new ArrayDeque<>());
  }

  /**
   * Goes on from where another front end left off, with the updates that it took and did not show.
   */
  void resume(Feed feed, Transcript transcript, Deque<Update> unseen) throws InterruptedException {
    if (transcript.conclusion().isPresent()) {
      sumUp(transcript);
      return;
    }
    transcript.asking().ifPresent(asking -> ask(asking, feed));
    while (true) {
      Optional<Update> ready = unseen.isEmpty() ? feed.poll() : Optional.of(unseen.remove());
      if (ready.isEmpty()) {
        out.flush();
      }
      Update update = ready.isPresent() ? ready.get() : feed.take();
      transcript.accept(update);
      switch (update) {
        case Update.Recorded(Entry entry) -> print(entry, transcript, feed);
        case Update.Finished _ -> sumUp(transcript);
        case Update.Told(Page page) ->
            page.data()
                .ifPresentOrElse(
                    data -> new JsonLines(out).print(data), () -> page.rows().forEach(this::print));
        case Update.Wanted(Update.View view) ->
            Documents.wanted(view, transcript).forEach(page -> page.rows().forEach(this::print));
        case Update.Began _,
            Update.Recalled _,
            Update.Progressed _,
            Update.Prompted _,
            Update.Returned _,
            Update.Idle _,
            Update.Reconfigured _ -> {}
        case Update.Closed _ -> {
          return;
        }
      }
    }
  }

  private void print(Entry entry, Transcript transcript, Feed feed) {
    Event event = entry.event();
    if (event instanceof PersonAsked && feed.kind() != Feed.Kind.PAST) {
      ask(transcript.asking().orElseThrow(), feed);

    } else if (isSpoken || transcript.isOwnCommand()) {
      Spoken.news(entry, transcript).forEach(this::print);
    } else if (event instanceof ModelReplied reply && !reply.text().isBlank()) {
      print("model", reply.text().strip().lines().map(line -> "> " + line).collect(joining("\n")));
    } else if (event instanceof WorkerEnded
        || event instanceof TeamPlanned
        || event instanceof TaskLeft
        || event instanceof ReviewNoted) {
      print(Narration.whole(entry));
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

  private void ask(Asking asking, Feed feed) {
    asking.rows(true).forEach(this::print);
    try {
      // What was typed before the question showed is no answer to it.
      in.readNBytes(in.available());
    } catch (IOException _) {
      // The read below meets the same fault, and reports it.
    }
    print(
        "type",
        asking.isApproval()
            ? "a number, or y to allow, or n or a reason to refuse, then Enter"
            : "your answer, then Enter");
    out.flush();
    // On a thread of its own, so that a cancelled run does not wait for a line.
    if (waiting.getAndSet(asking) == null) {
      Thread.ofPlatform().name("answer").daemon().start(() -> feed.send(answer()));
    }
  }

  private Request answer() {
    Scanner typed = new Scanner(in, UTF_8);
    if (!typed.hasNextLine()) {
      return new Request.Leave();
    }
    String line = typed.nextLine();
    return requireNonNull(waiting.getAndSet(null)).answer(line);
  }

  private void sumUp(Transcript transcript) {
    if (!transcript.isOwnCommand()) {
      out.print(isSpoken ? "" : "\n");
      Evidence.summary(transcript.view(), transcript.conclusion().orElseThrow())
          .forEach(this::print);
    }
    out.flush();
  }

  public void print(Row row) {
    if (isSpoken) {
      out.println(Spoken.of(row));
    } else {
      print(
          row.label().isEmpty() ? "output" : row.label(),
          row.form() == Row.Form.DIFF ? row.text().substring(1) : row.text());
    }
  }

  private void print(String label, String text) {
    String head = label + ":" + " ".repeat(Math.max(1, LABEL_WIDTH - label.length() - 1));
    out.println(head + Printable.text(text).replace("\n", "\n" + " ".repeat(LABEL_WIDTH)));
  }
}
