package dev.assay.ui.screen;

import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.input.KeyType;
import com.googlecode.lanterna.terminal.Terminal;
import dev.assay.ui.Key;
import java.io.IOException;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * Reads keys on a thread of its own, one for each {@link #listen}. So when a key closes the screen,
 * no read is left waiting to take what the person types next.
 */
final class Keyboard implements AutoCloseable {
  private final Terminal terminal;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().name("keys").daemon().factory());

  Keyboard(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Hands over the next key, or nothing if the terminal has gone. */
  void listen(Consumer<Optional<Key>> listener) {
    thread.execute(() -> listener.accept(read()));
  }

  private Optional<Key> read() {
    try {
      KeyStroke stroke = terminal.readInput();
      return stroke.getKeyType() == KeyType.EOF
          ? Optional.empty()
          : Optional.of(new Key(name(stroke)));
    } catch (IOException | RuntimeException _) {
      return Optional.empty();
    }
  }

  private static String name(KeyStroke stroke) {
    return switch (stroke.getKeyType()) {
      case Character ->
          (stroke.isCtrlDown() ? "ctrl+" : stroke.isAltDown() ? "alt+" : "")
              + stroke.getCharacter();
      case ReverseTab -> "shift+tab";
      default -> stroke.getKeyType().name().replace("Arrow", "").toLowerCase(Locale.ROOT);
    };
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
