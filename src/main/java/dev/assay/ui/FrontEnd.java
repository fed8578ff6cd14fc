package dev.assay.ui;

import dev.assay.session.Conclusion;
import dev.assay.session.Feed;

/** A way of showing a run. */
public interface FrontEnd {
  /** Shows the run to its end on the calling thread, and returns how it came out. */
  Conclusion show(Feed feed) throws InterruptedException;
}
