package dev.assay.agent;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.assay.ledger.Event.HistoryCompacted;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.projection.Conversation;
import dev.assay.projection.Message;
import dev.assay.projection.Standing;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Shortens the conversation. The harness itself pins what the person said and where the work
 * stands, so a poor summary loses neither.
 */
final class Compactor {
  private static final int SHORTEST_SUMMARY = 40;
  private static final int LONGEST_SUMMARY = 6000;
  private static final int LONGEST_ITEM = 1500;
  private static final int LONGEST_TRANSCRIPT = 120_000;

  private final Ledger ledger;
  private final Aside aside;

  // Raised when compacting does not bring the size well below it, so that it never runs in a loop.
  private long floor;
  private boolean hasJustCompacted;

  Compactor(Ledger ledger, Aside aside) {
    this.ledger = ledger;
    this.aside = aside;
  }

  void compactIfDue(Conversation conversation, Standing standing, int trigger) {
    long size = conversation.tokensInWindow();
    boolean isFirstLookSince = hasJustCompacted;
    hasJustCompacted = false;
    if (size >= Math.max(trigger, floor)) {
      floor = !isFirstLookSince && compact(conversation, standing, trigger / 4) ? 0 : size * 3 / 2;
    }
  }

  /**
   * Keeps the last exchange whole, and those before it up to {@code tailTokens}. Says whether it
   * was worth it.
   */
  boolean compact(Conversation conversation, Standing standing, long tailTokens) {
    List<Message> messages = conversation.messages();
    int cut = cut(messages, tailTokens);
    List<Message> old = messages.subList(1, cut);
    // A summary may take a quarter of what it replaces, so that it always frees something.
    int room = (int) Math.min(LONGEST_SUMMARY, Conversation.tokensOf(old));
    long pinned =
        Conversation.tokensOf(List.of(new Message.User(text(conversation, standing, ""))));
    if (Conversation.tokensOf(old) - pinned - room / 4 < Conversation.tokensOf(messages) / 10) {
      return false;
    }
    Optional<ModelReplied> reply =
        aside.ask(
            "summary.txt",
            Conversation.clip(
                transcript(old),
                (int)
                    Math.min(
                        LONGEST_TRANSCRIPT,
                        2L
                            * requireNonNullElse(
                                aside.models().get().facts().window(), Budget.CAUTIOUS_WINDOW))));
    Optional<String> written =
        reply.map(each -> each.text().strip()).filter(text -> text.length() >= SHORTEST_SUMMARY);
    String summary =
        Conversation.clip(
            written.orElseGet(() -> localSummary(conversation.summary(), old)), Math.max(2, room));
    ledger.append(
        Provenance.HARNESS,
        new HistoryCompacted(
            text(conversation, standing, summary),
            summary,
            written.map(_ -> aside.models().get().name()).orElse(null),
            old.size(),
            messages.size() - cut,
            reply.map(ModelReplied::usage).orElse(null)));
    hasJustCompacted = true;
    // What the last compaction let go of is old by now, and the collector would grow the heap
    // before it looked there.
    System.gc();
    return true;
  }

  /** What is kept starts at a reply, so no result is parted from its call. */
  static int cut(List<Message> messages, long tailTokens) {
    int cut = messages.size();
    long tail = 0;
    for (int at = messages.size() - 1; at > 0; at--) {
      tail += Conversation.tokensOf(messages.subList(at, at + 1));
      if (messages.get(at) instanceof Message.Assistant) {
        if (cut < messages.size() && tail > tailTokens) {
          break;
        }
        cut = at;
      }
    }
    return cut;
  }

  private static String text(Conversation conversation, Standing standing, String summary) {
    List<String> requests = conversation.requests();
    int earlier = conversation.earlierRequests();
    return Stream.of(
            "[From the harness] Earlier messages were removed to make room. This is what remains of"
                + " them.",
            Standing.listed("What the person asked in earlier tasks", requests.subList(0, earlier)),
            Standing.listed(
                "The task, and all that the person has said since",
                requests.subList(earlier, requests.size())),
            standing.whole(),
            summary.isEmpty() ? "" : "Notes on the work so far, unverified:\n" + summary)
        .filter(part -> !part.isEmpty())
        .collect(joining("\n\n"));
  }

  private static String transcript(List<Message> messages) {
    return messages.stream()
        .map(message ->
            switch (message) {
              case Message.Instructions _ -> "";
              case Message.User user ->
                  "TO THE AGENT: " + Conversation.clip(user.text(), 3 * LONGEST_SUMMARY);
              case Message.Result result ->
                  "RESULT: " + Conversation.clip(result.text(), LONGEST_ITEM);
              case Message.Assistant(ModelReplied reply) -> "AGENT: " + said(reply, LONGEST_ITEM);
            })
        .collect(joining("\n\n"));
  }

  /** Needs no model: the earlier notes, and the start of each thing that the model said and did. */
  private static String localSummary(String earlier, List<Message> messages) {
    return Stream.concat(
            Stream.of(earlier),
            messages.stream()
                .flatMap(message ->
                    message instanceof Message.Assistant(ModelReplied reply)
                        ? Stream.of("- " + said(reply, 160).replace('\n', ' '))
                        : Stream.empty()))
        .collect(joining("\n"))
        .strip();
  }

  private static String said(ModelReplied reply, int longest) {
    return Stream.concat(
            Stream.of(reply.text().strip()),
            reply.calls().stream().map(call -> call.tool() + " " + call.arguments()))
        .map(text -> Conversation.clip(text, longest))
        .collect(joining("\n"))
        .strip();
  }
}
