package dev.assay.exec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Runs the commands of the model and of gates. Each gets a session of its own, so it has no
 * terminal to take and can be ended with all that it started. Safe for any thread.
 */
public final class Shell implements AutoCloseable {
  private static final Duration LAST_OUTPUT_WAIT = Duration.ofMillis(200);

  private static final String OWNER = "ASSAY_SHELL";

  private final String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
  private final Programs programs;
  private final List<String> prefix = new ArrayList<>();
  private final Set<Process> lingering = ConcurrentHashMap.newKeySet();
  private final ExecutorService readers =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("output").daemon().factory());

  /** Commands see {@code environment}, less the {@code withheld} variables. */
  public Shell(Map<String, String> environment, Set<String> withheld) {
    Map<String, String> offered = new HashMap<>(environment);
    offered.keySet().removeAll(withheld);
    offered.keySet().removeAll(Programs.GIT_HOOK_VARIABLES);

    offered.put(OWNER, id);
    programs = new Programs(offered);
    // macOS has no setsid program, but it does have Perl.
    prefix.addAll(
        programs
            .find("setsid")
            .map(setsid -> List.of(setsid.toString()))
            .orElse(List.of("perl", "-MPOSIX", "-e", "setsid; exec @ARGV", "--")));
    // Without pipefail, failing tests piped into tail would be recorded as a success.
    prefix.addAll(
        List.of(programs.find("bash").map(Path::toString).orElse("bash"), "-o", "pipefail", "-c"));
  }

  public Map<String, String> environment() {
    return programs.environment();
  }

  /** Runs a command to its end, handing each piece of its output to {@code watcher} as it comes. */
  public Outcome run(
      String command,
      Path folder,
      Map<String, String> variables,
      Duration timeout,
      Cancellation cancellation,
      Consumer<String> watcher)
      throws IOException {
    long started = System.nanoTime();
    ProcessBuilder builder = builder(command, folder);
    builder.environment().putAll(variables);
    Process process = builder.start();
    Capture capture = new Capture();
    CountDownLatch drained = new CountDownLatch(1);
    readers.execute(() -> drain(process.getInputStream(), capture, watcher, drained));
    try (var _ = cancellation.onCancel(() -> end(process))) {
      boolean exited = process.waitFor(timeout);
      if (!exited) {
        end(process);
      }
      // A child left in the background may hold the pipe open for as long as it likes.
      if (!drained.await(LAST_OUTPUT_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        lingering.add(process);
      }
      Outcome.Ending ending =
          cancellation.isCancelled()
              ? Outcome.Ending.CANCELLED
              : exited ? Outcome.Ending.EXITED : Outcome.Ending.TIMED_OUT;
      return new Outcome(
          ending, process.waitFor(), capture.text(), (System.nanoTime() - started) / 1_000_000);
    } catch (InterruptedException e) {
      end(process);
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** Starts a command that writes to {@code log} and runs until this shell closes. */
  public long start(String command, Path folder, Path log) throws IOException {
    Process process = builder(command, folder).redirectOutput(log.toFile()).start();
    lingering.add(process);
    return process.pid();
  }

  private ProcessBuilder builder(String command, Path folder) throws IOException {
    List<String> line = new ArrayList<>(prefix);
    line.add(command);
    ProcessBuilder builder =
        programs
            .builder(line)
            .directory(folder.toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true);
    builder.environment().put("PWD", folder.toString());
    return builder;
  }

  private static void drain(
      InputStream output, Capture capture, Consumer<String> watcher, CountDownLatch drained) {
    byte[] buffer = new byte[16 * 1024];
    try (output) {
      for (int count; (count = output.read(buffer)) >= 0; ) {
        capture.write(buffer, count);
        watcher.accept(new String(buffer, 0, count, UTF_8));
      }
    } catch (IOException _) {
      // The pipe closed under us because the process was ended.
    } finally {
      drained.countDown();
    }
  }

  /** Descendants catch those that left the process group; the group catches the orphans. */
  private void end(Process process) {
    // Once the shell has gone, a process with its number is someone else's.
    if (!process.isAlive() && ProcessHandle.of(process.pid()).isPresent()) {
      return;
    }
    List<ProcessHandle> descendants = process.descendants().toList();
    try {
      Programs.run(
          programs.builder(List.of("bash", "-c", "kill -KILL -- -" + process.pid())),
          new byte[0],
          Duration.ofSeconds(5));
    } catch (IOException _) {
      // The handles below still end all that can be found.
    }
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  /** Ends whatever is still running in the background. */
  @Override
  public void close() {
    lingering.forEach(this::end);
    lingering.clear();
    ProcessHandle.allProcesses().filter(this::isOurs).forEach(ProcessHandle::destroyForcibly);
    readers.shutdown();
  }

  /** Finds a detached process by what it inherited. Only Linux shows that. */
  private boolean isOurs(ProcessHandle process) {
    try {
      return Files.readString(
              Path.of("/proc", String.valueOf(process.pid()), "environ"), ISO_8859_1)
          .contains(OWNER + "=" + id + "\0");
    } catch (IOException _) {
      return false;
    }
  }

  /** Quotes a word for a command line. */
  public static String quote(String word) {
    return word.matches("[\\w./:=,@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
