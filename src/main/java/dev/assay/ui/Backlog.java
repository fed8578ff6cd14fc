package dev.assay.ui;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.PersonAsked;
import dev.assay.session.Feed;
import dev.assay.session.Update;
import java.util.Deque;
import java.util.Optional;

/**
 * The updates that have come and are not yet shown, as when the view is frozen. Owned by the UI
 * thread.
 */
final class Backlog {
  private final Feed feed;
  private final Deque<Update> unseen;

  // How many of them lead up to one that even a frozen view has to show.
  private int awaited;

  Backlog(Feed feed, Deque<Update> unseen) {
    this.feed = feed;
    this.unseen = unseen;
  }

  /** Takes in the feed's next update, and says whether there was one. */
  boolean gather() {
    Optional<Update> next = feed.poll();
    next.filter(update -> !(update instanceof Update.Progressed || update instanceof Update.Idle))
        .ifPresent(unseen::add);
    if (next.filter(
            update ->
                isQuestion(update)
                    || (update instanceof Update.Closed && feed.kind() == Feed.Kind.SESSION))
        .isPresent()) {
      awaited = unseen.size();
    }
    return next.isPresent();
  }

  boolean startsWithAQuestion() {
    return !unseen.isEmpty() && isQuestion(unseen.element());
  }

  /** The next to be shown, if the view may move. */
  Optional<Update> next(boolean isFrozen) {
    if (unseen.isEmpty() || (isFrozen && awaited == 0)) {
      return Optional.empty();
    }
    awaited = Math.max(0, awaited - 1);
    return Optional.of(unseen.remove());
  }

  int size() {
    return unseen.size();
  }

  boolean isQuestion(Update update) {
    return feed.kind() != Feed.Kind.PAST
        && update instanceof Update.Recorded(Entry entry)
        && entry.event() instanceof PersonAsked;
  }
}
