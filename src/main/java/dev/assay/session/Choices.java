package dev.assay.session;

import dev.assay.projection.Page;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/**
 * A list for a front end to choose from. It is made on a thread of its own when it is asked for, so
 * that no key waits.
 */
final class Choices<T> {
  private static final Duration STAYS_FRESH = Duration.ofSeconds(20);

  interface Maker<T> {
    List<T> make() throws IOException;
  }

  private final String name;
  private final Maker<T> maker;
  private final Consumer<Update> listener;
  private volatile List<T> items = List.of();
  private Instant made = Instant.EPOCH;

  Choices(String name, Maker<T> maker, Consumer<Update> listener) {
    this.name = name;
    this.maker = maker;
    this.listener = listener;
  }

  /** The list as far as it is known. */
  synchronized List<T> get() {
    if (Instant.now().isAfter(made.plus(STAYS_FRESH))) {
      made = Instant.now();
      Thread.ofPlatform().name(name).daemon().start(this::make);
    }
    return items;
  }

  private void make() {
    try {
      items = maker.make();
      listener.accept(new Update.Progressed());
    } catch (IOException e) {
      listener.accept(
          new Update.Told(Page.error("The " + name + " cannot be listed: " + e.getMessage())));
    }
  }
}
