package dev.assay.ui;

import dev.assay.session.Feed;
import dev.assay.session.Update;
import java.util.Optional;

/** A feed that has nothing more to say, for driving the reducer by hand. */
record StillFeed(Feed.Kind kind) implements Feed {
  @Override
  public Update take() {
    return new Update.Closed();
  }

  @Override
  public Optional<Update> poll() {
    return Optional.empty();
  }
}
