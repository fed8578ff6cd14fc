package dev.assay.ui.screen;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.terminal.Terminal;
import com.googlecode.lanterna.terminal.ansi.ANSITerminal;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;

/** Opens a terminal that types some keys and shows nothing, to train the start-up cache. */
public record Rehearsal(String keys) implements FullScreen.Opener {
  @Override
  public Terminal open() {
    return new ANSITerminal(
        new ByteArrayInputStream(keys.getBytes(UTF_8)), OutputStream.nullOutputStream(), UTF_8) {
      @Override
      protected TerminalSize findTerminalSize() {
        return new TerminalSize(120, 40);
      }
    };
  }
}
