package dev.assay.ui.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.terminal.Terminal;
import com.googlecode.lanterna.terminal.ansi.ANSITerminal;
import dev.assay.ui.Device;
import dev.assay.ui.Layout;
import dev.assay.ui.Look;
import dev.assay.ui.Presenter;
import dev.assay.ui.Scene;
import dev.assay.ui.UiState;
import java.io.IOException;
import java.io.InputStream;

/** The painted screen. Only cells that changed are sent, so an idle one writes nothing. */
public final class FullScreen implements Presenter {
  private final Terminal terminal;
  private final Painter painter;

  public FullScreen(Device device, Look look) throws IOException {
    this(new OnDevice(device), look);
  }

  /** The screen on any of Lanterna's terminals. */
  public FullScreen(Terminal terminal, Look look) throws IOException {
    this.terminal = terminal;
    painter = new Painter(terminal, look);
    terminal.enterPrivateMode();
  }

  /** Whether the screen gives a grapheme two cells. */
  public static boolean isWide(String grapheme) {
    return Painter.isWide(grapheme);
  }

  @Override
  public void show(UiState state, Scene scene) throws IOException {
    painter.paint(Layout.of(state, scene));
  }

  @Override
  public void close() throws IOException {
    terminal.exitPrivateMode();
  }

  private static final class OnDevice extends ANSITerminal {
    private final Device device;

    OnDevice(Device device) {
      super(InputStream.nullInputStream(), device.out(), UTF_8);
      this.device = device;
    }

    @Override
    protected TerminalSize findTerminalSize() {
      return new TerminalSize(device.size().width(), device.size().height());
    }

    /**
     * With wrapping off, text that is wider than it was measured cannot spill into the next row.
     */
    @Override
    public void enterPrivateMode() throws IOException {
      device.enter("\u001b[?1049h\u001b[?7l", "\u001b[0m\u001b[?7h\u001b[?25h\u001b[?1049l");
    }

    @Override
    public void exitPrivateMode() throws IOException {
      device.leave();
    }

    /**
     * Lanterna gives every cluster two cells and terminals may not, so the cursor is set after one.
     */
    @Override
    public void putString(String grapheme) throws IOException {
      device
          .out()
          .write(
              (grapheme.length() == 1
                      ? grapheme
                      : "\u001b7  \u001b8" + grapheme + "\u001b8\u001b[2C")
                  .getBytes(UTF_8));
    }
  }
}
