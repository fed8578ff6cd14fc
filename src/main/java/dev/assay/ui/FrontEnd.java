package dev.assay.ui;

import dev.assay.session.Feed;

/** A way of showing a session or a past run. */
public interface FrontEnd {
  /** Shows it to its end, on the calling thread. */
  void show(Feed feed) throws InterruptedException;
}
