package dev.assay.testing;

import static dev.assay.testing.Turn.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.googlecode.lanterna.TerminalPosition;
import com.googlecode.lanterna.TerminalSize;
import com.googlecode.lanterna.terminal.virtual.DefaultVirtualTerminal;
import dev.assay.cli.Cli;
import dev.assay.cli.Host;
import dev.assay.ui.Device;
import dev.assay.ui.screen.FullScreen;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A person at a terminal: Lanterna's virtual one for the screen, and a recording of all bytes. */
public final class Viewer implements Device, AutoCloseable {
  private final BlockingQueue<Integer> typed = new LinkedBlockingQueue<>();
  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final DefaultVirtualTerminal terminal;
  private final FutureTask<Integer> program;
  private volatile String frame = "";
  private volatile Runnable resized = () -> {};
  private volatile Size size;
  private int heard;

  /** Starts Assay with these words. */
  public Viewer(Desk desk, int width, int height, List<String> words) {
    size = new Size(width, height);
    terminal =
        new DefaultVirtualTerminal(new TerminalSize(width, height)) {
          @Override
          public synchronized void flush() {
            frame = text(this);
          }
        };
    desk.environment().put("TERM", "xterm-256color");
    PrintStream out = new PrintStream(printed, true, UTF_8);
    Host host =
        new Host(
            desk.environment(),
            desk.workspace(),
            InputStream.nullInputStream(),
            out,
            out,
            () -> Optional.of(() -> this),
            (_, look) -> new FullScreen(terminal, look),
            _ -> {});
    program = new FutureTask<>(() -> new Cli(host).run(words));
    Thread.ofPlatform().daemon().start(program);
  }

  public static Viewer of(Desk desk, ModelServer server, String... flags) {
    return new Viewer(
        desk, 110, 40, Stream.concat(server.flags().stream(), Arrays.stream(flags)).toList());
  }

  private static String text(DefaultVirtualTerminal terminal) {
    TerminalSize size = terminal.getTerminalSize();
    return IntStream.range(0, size.getRows())
        .mapToObj(row ->
            IntStream.range(0, size.getColumns())
                .mapToObj(column -> terminal.getCharacter(column, row).getCharacterString())
                .collect(joining())
                .stripTrailing())
        .collect(joining("\n"));
  }

  public synchronized void type(String keys) {
    for (byte each : keys.getBytes(UTF_8)) {
      typed.add(each & 0xff);
    }
  }

  /** Presses Escape, in a form that no following key can be taken as part of. */
  public void escape() {
    type("\u001b[27u");
  }

  public void resize(int width, int height) {
    terminal.setTerminalSize(new TerminalSize(width, height));
    size = new Size(width, height);
    resized.run();
  }

  /** Waits for a frame that holds the text, and returns it. */
  public String sees(String text) throws InterruptedException {
    return await(() -> frame, text);
  }

  /** Waits for the text to be written, and returns what came since the last wait, up to its end. */
  public String hears(String text) throws InterruptedException {
    String news = await(() -> written().substring(heard), text);
    heard += news.indexOf(text) + text.length();
    return news.substring(0, news.indexOf(text) + text.length());
  }

  private static String await(Supplier<String> shown, String text) throws InterruptedException {
    Instant deadline = Instant.now().plusSeconds(20);
    String now = shown.get();
    for (; !now.contains(text) && Instant.now().isBefore(deadline); now = shown.get()) {
      Thread.sleep(5);
    }
    assertThat(now).contains(text);
    return now;
  }

  public String written() {
    return written.toString(UTF_8);
  }

  public TerminalPosition cursor() {
    return terminal.getCursorPosition();
  }

  /** Waits for the program to end, and returns what it printed as plain lines. */
  public String endsWith(int exit)
      throws ExecutionException, InterruptedException, TimeoutException {
    assertThat(program.get(30, TimeUnit.SECONDS)).as(printed.toString(UTF_8)).isEqualTo(exit);
    return printed.toString(UTF_8);
  }

  /** The terminal goes away, which has to end the program. */
  @Override
  public void close() throws ExecutionException, TimeoutException {
    typed.add(-1);
    try {
      program.get(30, TimeUnit.SECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @SuppressWarnings("InputStreamSlowMultibyteRead") // Keys are read one byte at a time.
  @Override
  public InputStream in() {
    return new InputStream() {
      @Override
      public int read() throws IOException {
        try {
          return typed.take();
        } catch (InterruptedException e) {
          throw new IOException(e);
        }
      }

      @Override
      public int available() {
        synchronized (Viewer.this) {
          return typed.size();
        }
      }
    };
  }

  @Override
  public OutputStream out() {
    return written;
  }

  @Override
  public Size size() {
    return size;
  }

  @Override
  public void listen(Runnable onResize, Runnable suspending) {
    resized = onResize;
  }

  @Override
  public void enter(String on, String off) throws IOException {
    write(on);
  }

  @Override
  public void leave() {}

  @Override
  public void release() {}

  @Override
  public void acquire() {}

  @Override
  public void suspend() {}
}
