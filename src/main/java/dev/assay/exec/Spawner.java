package dev.assay.exec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.Resources;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A long-lived shell that starts commands on request. Each gets a process group of its own and no
 * terminal. Safe for any thread.
 */
final class Spawner {
  /** The exit code of a command whose spawner went away under it. */
  static final int KILLED = 128 + 9;

  private static final Duration START_LIMIT = Duration.ofSeconds(30);

  /** A command that was asked for. Its group is numbered as processes in the sandbox see it. */
  record Child(CompletableFuture<Integer> group, CompletableFuture<Integer> exit) {
    Child() {
      this(new CompletableFuture<>(), new CompletableFuture<>());
    }
  }

  private final Process process;
  private final Map<Integer, Child> children = new ConcurrentHashMap<>();
  private final AtomicInteger numbers = new AtomicInteger();
  private volatile boolean gone;

  /** Starts it behind {@code prefix}. Throws, with the sandbox's own complaint, if that fails. */
  Spawner(Programs programs, List<String> prefix, Path complaints) throws IOException {
    List<String> line = new ArrayList<>(programs.withNoTerminal());
    line.addAll(prefix.isEmpty() ? prefix : programs.builder(prefix).command());
    line.addAll(
        List.of(
            programs.find("bash").map(Path::toString).orElse("bash"),
            "-c",
            "exec 2>/dev/null\n" + Resources.text(Spawner.class, "spawner.sh"),
            "assay-spawner"));
    Child itself = new Child();
    children.put(0, itself);
    process =
        programs.builder(line).directory(new File("/")).redirectError(complaints.toFile()).start();
    Thread.ofPlatform().name("spawner").daemon().start(this::listen);
    if (itself.group().completeOnTimeout(0, START_LIMIT.toSeconds(), TimeUnit.SECONDS).join()
        == 0) {
      process.destroyForcibly();
      throw new IOException(
          Files.readString(complaints, ISO_8859_1).lines().findFirst().orElse("it gave no answer"));
    }
  }

  boolean isAlive() {
    return !gone;
  }

  /**
   * Starts a shell that has one more {@code variable}, and runs what is written to {@code orders}.
   */
  Child run(Path orders, String variable) {
    int number = numbers.incrementAndGet();
    Child child = new Child();
    children.put(number, child);
    send("run " + number + " " + Shell.quote(orders.toString()) + " " + Shell.quote(variable));
    if (gone) {
      giveUp();
    }
    return child;
  }

  void kill(Child child) {
    child.group().thenAccept(group -> send(group > 1 ? "kill -KILL -- -" + group : ":")).join();
  }

  private synchronized void send(String request) {
    try {
      process.getOutputStream().write((request + "\0").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException _) {
      giveUp();
    }
  }

  private void listen() {
    // A waiting shell holds the pipe open, so its end does not show that the spawner was killed.
    var _ = process.onExit().thenRun(this::giveUp);
    Pattern answer = Pattern.compile("(\\d{1,9}) (started|exited) (\\d{1,9})");
    try (BufferedReader answers = process.inputReader(UTF_8)) {
      for (String line; (line = answers.readLine()) != null; ) {
        Matcher words = answer.matcher(line);
        Child child = words.matches() ? children.get(Integer.parseInt(words.group(1))) : null;
        if (child != null && words.group(2).equals("started")) {
          child.group().complete(Integer.parseInt(words.group(3)));
        } else if (child != null) {
          children.remove(Integer.parseInt(words.group(1)));
          child.exit().complete(Integer.parseInt(words.group(3)));
        }
      }
    } catch (IOException _) {
      // It has gone, which is all that the pipe's end would have said.
    }
    giveUp();
  }

  private void giveUp() {
    gone = true;
    for (Child child : children.values()) {
      child.group().complete(0);
      child.exit().complete(KILLED);
    }
  }

  /** Ends it, and waits, so that nothing in its sandbox is still writing. */
  void close() {
    try {
      process.getOutputStream().close();
      if (process.waitFor(Duration.ofSeconds(2))) {
        return;
      }
    } catch (IOException _) {
      // It has gone already.
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    process.destroyForcibly();
  }
}
