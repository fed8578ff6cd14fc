package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A real terminal with a shell in it, on a tmux server of its own. */
public final class Tmux implements AutoCloseable {
  private final Desk desk;
  private final String socket = "assay-" + UUID.randomUUID();

  public Tmux(Desk desk, int width, int height) throws IOException {
    Toolchain.require("tmux");
    this.desk = desk;
    tmux(
        "-u",
        "-f",
        "/dev/null",
        "new-session",
        "-d",
        "-x",
        "" + width,
        "-y",
        "" + height,
        "-c",
        desk.workspace().toString(),
        "PS1='$ ' exec bash --norc");
  }

  public String tmux(String... words) throws IOException {
    Map<String, String> environment = new HashMap<>(desk.environment());
    environment.remove("TMUX");
    Programs.Printed printed =
        Programs.run(
            new Programs(environment)
                .builder(
                    Stream.concat(Stream.of("tmux", "-L", socket), Arrays.stream(words)).toList()),
            new byte[0],
            Duration.ofSeconds(20));
    assertThat(printed.exitCode()).as(printed.errors()).isZero();
    return printed.text();
  }

  public void enter(String line) throws IOException {
    tmux("send-keys", "-l", line);
    press("Enter");
  }

  public void press(String key) throws IOException {
    tmux("send-keys", key);
  }

  /** Waits until the screen holds the text, and returns the screen. */
  public String sees(String text) throws IOException {
    Instant deadline = Instant.now().plusSeconds(40);
    String screen;
    do {
      screen = tmux("capture-pane", "-p", "-J");
    } while (!screen.contains(text) && Instant.now().isBefore(deadline));
    assertThat(screen).contains(text);
    return screen;
  }

  /** Waits for what ran in the terminal, which may still be writing into the test's folder. */
  @Override
  public void close() throws IOException {
    long shell = Long.parseLong(tmux("display-message", "-p", "#{pane_pid}").strip());
    List<ProcessHandle> running =
        ProcessHandle.of(shell).stream().flatMap(ProcessHandle::descendants).toList();
    tmux("kill-server");
    running.forEach(process -> process.onExit().orTimeout(40, TimeUnit.SECONDS).join());
  }
}
