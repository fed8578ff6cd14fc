package dev.assay.ui;

import dev.assay.config.Preferences;
import dev.assay.exec.Programs;
import dev.assay.session.Feed;
import dev.assay.session.Request;
import dev.assay.session.Update;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.slf4j.LoggerFactory;

/** Takes over the terminal for as long as the person watches, and then lets plain lines finish. */
public record Interactive(
    Device.Opener terminal,
    Preferences preferences,
    Programs programs,
    Recall recall,
    Presenter.Opener screen,
    Ruler ruler,
    PlainLines lines)
    implements FrontEnd {

  @Override
  public void show(Feed feed) throws InterruptedException {
    Transcript transcript = new Transcript();
    Deque<Update> unseen = new ArrayDeque<>();
    Device device = null;
    boolean goesOnAsLines = feed.kind() != Feed.Kind.SESSION;
    try {
      device = terminal.open();
      goesOnAsLines &= new Loop(this, device, feed, transcript, unseen).run();
    } catch (IOException e) {
      LoggerFactory.getLogger(Interactive.class).warn("The terminal has gone", e);
      if (device != null) {
        feed.send(new Request.Close());
      }
    } finally {
      if (device != null) {
        device.release();
      }
    }
    if (goesOnAsLines) {
      lines.resume(feed, transcript, unseen);
    }
  }
}
