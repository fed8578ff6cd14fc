package dev.assay.ui.screen;

import com.googlecode.lanterna.terminal.Terminal;
import dev.assay.session.Conclusion;
import dev.assay.session.Feed;
import dev.assay.ui.Desktop;
import dev.assay.ui.FrontEnd;
import dev.assay.ui.Keymap;
import dev.assay.ui.PlainLines;
import java.io.IOException;
import org.slf4j.LoggerFactory;

/** The watched run. When the person leaves it, plain lines take over. */
public final class FullScreen implements FrontEnd {
  /** Takes over a terminal. */
  public interface Opener {
    Terminal open() throws IOException;
  }

  private final Opener opener;
  private final Keymap keymap;
  private final boolean colour;
  private final Desktop desktop;
  private final PlainLines lines;

  public FullScreen(
      Opener opener, Keymap keymap, boolean colour, Desktop desktop, PlainLines lines) {
    this.opener = opener;
    this.keymap = keymap;
    this.colour = colour;
    this.desktop = desktop;
    this.lines = lines;
  }

  @Override
  public Conclusion show(Feed feed) throws InterruptedException {
    int shown = 0;
    try (Terminal terminal = opener.open()) {
      shown = new ScreenLoop(terminal, feed, keymap, colour, desktop).run();
    } catch (IOException e) {
      LoggerFactory.getLogger(FullScreen.class).warn("The terminal cannot show the screen", e);
    }
    return lines.resume(feed, shown);
  }
}
