package dev.assay.session;

import dev.assay.ledger.Scrubber;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The passing text beside the ledger: a reply or a command's output. Safe for any thread. */
public final class Progress implements Consumer<String> {
  /** Enough to hold the start of a private key whose end is on show. */
  private static final int KEPT = 8000;

  private final Scrubber scrubber;
  private final StringBuilder text = new StringBuilder();
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private boolean unread;

  public Progress(Scrubber scrubber) {
    this.scrubber = scrubber;
  }

  @Override
  public void accept(String more) {
    if (append(more)) {
      listeners.forEach(Runnable::run);
    }
  }

  private synchronized boolean append(String more) {
    text.append(more);
    text.delete(0, Math.max(0, text.length() - KEPT));
    boolean isNews = !unread;
    unread = true;
    return isNews;
  }

  void listen(Runnable listener) {
    listeners.add(listener);
  }

  synchronized void clear() {
    text.setLength(0);
  }

  /** The text less its last word, which may be the first half of a secret. */
  synchronized String read() {
    unread = false;
    return scrubber.scrub(
        text.substring(0, Math.max(text.lastIndexOf(" "), text.lastIndexOf("\n")) + 1));
  }
}
