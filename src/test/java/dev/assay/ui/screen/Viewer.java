package dev.assay.ui.screen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.input.KeyStroke;
import com.googlecode.lanterna.input.KeyType;
import com.googlecode.lanterna.terminal.virtual.DefaultVirtualTerminal;
import dev.assay.exec.Programs;
import dev.assay.session.Conclusion;
import dev.assay.session.Feed;
import dev.assay.ui.Desktop;
import dev.assay.ui.Keymap;
import dev.assay.ui.PlainLines;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/** A person at Lanterna's virtual terminal, watching a feed. */
final class Viewer implements AutoCloseable {
  private final DefaultVirtualTerminal terminal;
  private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
  private final BlockingQueue<String> frames = new LinkedBlockingQueue<>();
  private final BlockingQueue<KeyStroke> keys = new LinkedBlockingQueue<>();
  private final FutureTask<Conclusion> shown;
  private String frame = "";

  Viewer(Feed feed, int width, int height) {
    terminal =
        new DefaultVirtualTerminal(new TerminalSize(width, height)) {
          @Override
          public synchronized void flush() {
            frames.add(text(this));
          }

          // Lanterna's own holds the terminal's lock while it waits, so nothing could be painted.
          @SuppressWarnings("UnsynchronizedOverridesSynchronized")
          @Override
          public KeyStroke readInput() {
            try {
              return keys.take();
            } catch (InterruptedException _) {
              return new KeyStroke(KeyType.EOF);
            }
          }
        };
    FullScreen screen =
        new FullScreen(
            () -> terminal,
            new Keymap(List.of()),
            true,
            new Desktop(new Programs(Map.of("PATH", "/nowhere"))),
            new PlainLines(new PrintStream(lines, true, UTF_8), InputStream.nullInputStream()));
    shown = new FutureTask<>(() -> screen.show(feed));
    Thread.ofPlatform().daemon().start(shown);
  }

  private static String text(DefaultVirtualTerminal terminal) {
    TerminalSize size = terminal.getTerminalSize();
    return IntStream.range(0, size.getRows())
        .mapToObj(
            row ->
                IntStream.range(0, size.getColumns())
                    .mapToObj(column -> terminal.getCharacter(column, row).getCharacterString())
                    .collect(joining())
                    .stripTrailing())
        .collect(joining("\n"));
  }

  void type(String text) {
    text.chars()
        .mapToObj(
            c ->
                switch (c) {
                  case '\n' -> new KeyStroke(KeyType.Enter);
                  case '\t' -> new KeyStroke(KeyType.Tab);
                  case 0x1b -> new KeyStroke(KeyType.Escape);
                  case 3 -> new KeyStroke('c', true, false);
                  default -> new KeyStroke((char) c, false, false);
                })
        .forEach(keys::add);
  }

  void resize(int width, int height) {
    terminal.setTerminalSize(new TerminalSize(width, height));
  }

  /** Waits for a frame that holds the text, and returns it. */
  String sees(String text) throws InterruptedException {
    Instant deadline = Instant.now().plusSeconds(30);
    while (!frame.contains(text) && Instant.now().isBefore(deadline)) {
      frame = requireNonNullElse(frames.poll(1, TimeUnit.SECONDS), frame);
    }
    assertThat(frame).contains(text);
    return frame;
  }

  /** Waits for the view to end, and returns what was printed after the screen closed. */
  String linesAtTheEnd() throws ExecutionException, InterruptedException, TimeoutException {
    shown.get(30, TimeUnit.SECONDS);
    return lines.toString(UTF_8);
  }

  @Override
  public void close() {
    type("\u0003\u0003");
  }
}
