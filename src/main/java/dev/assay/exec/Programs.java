package dev.assay.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.config.SizeLimit;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Finds and runs the helper programs that Assay itself calls, with no shell in between. */
public final class Programs {
  /** Inside a git hook, these would aim every git command at the person's own index. */
  public static final Set<String> GIT_HOOK_VARIABLES =
      Set.of(
          "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR");

  private static final SizeLimit OUTPUT = new SizeLimit(256);

  /** What a program printed. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
  public record Printed(int exitCode, byte[] bytes, String errors) {
    public String text() {
      return new String(bytes, UTF_8);
    }
  }

  private final Map<String, String> environment;

  public Programs(Map<String, String> environment) {
    this.environment = Map.copyOf(environment);
  }

  public Map<String, String> environment() {
    return environment;
  }

  /** Whether a shell in {@code folder} could start it: by its path, or else from {@code PATH}. */
  public boolean canStart(String program, Path folder) {
    return program.contains("/")
        ? Files.isExecutable(folder.resolve(program))
        : find(program).isPresent();
  }

  public Optional<Path> find(String name) {
    return Arrays.stream(environment.getOrDefault("PATH", "/usr/bin:/bin").split(":"))
        .filter(folder -> folder.startsWith("/"))
        .map(folder -> Path.of(folder, name))
        .filter(file -> Files.isExecutable(file) && !Files.isDirectory(file))
        .findFirst();
  }

  /**
   * The words that start a program in a session of its own. macOS has no setsid, but it has Perl.
   */
  public List<String> withNoTerminal() {
    return find("setsid")
        .map(setsid -> List.of(setsid.toString()))
        .orElse(List.of("perl", "-MPOSIX", "-e", "setsid; exec @ARGV", "--"));
  }

  /** Ends a process and all below it. */
  public static void end(ProcessHandle process) {
    Stream.concat(Stream.of(process), process.descendants())
        .toList()
        .forEach(ProcessHandle::destroyForcibly);
  }

  /** Prepares a program to run with exactly this environment. */
  public ProcessBuilder builder(List<String> command) throws IOException {
    List<String> resolved = new ArrayList<>(command);
    String name = command.getFirst();
    if (!name.contains("/")) {
      resolved.set(
          0, find(name).orElseThrow(() -> new IOException(name + " is not installed")).toString());
    }
    ProcessBuilder builder = new ProcessBuilder(resolved);
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder;
  }

  /** Feeds the process its input and collects all it prints, ending it once time is up. */
  public static Printed run(ProcessBuilder builder, byte[] input, Duration timeout)
      throws IOException {
    return run(builder, input, timeout, new Cancellation());
  }

  /** As above, and throws once it is cancelled. */
  public static Printed run(
      ProcessBuilder builder, byte[] input, Duration timeout, Cancellation cancellation)
      throws IOException {
    Process process = builder.start();
    try (var _ = cancellation.onCancel(() -> end(process.toHandle()));
        ExecutorService streams =
            Executors.newThreadPerTaskExecutor(Thread.ofPlatform().daemon().factory())) {
      Future<byte[]> output =
          streams.submit(() -> collect(builder, process, process.getInputStream()));
      Future<byte[]> errors =
          streams.submit(() -> collect(builder, process, process.getErrorStream()));
      streams.execute(() -> feed(process, input));
      if (!process.waitFor(timeout)) {
        end(process.toHandle());
        throw new IOException(
            builder.command().getFirst() + " gave no answer in " + timeout.toSeconds() + " s");
      }
      cancellation.check();
      return new Printed(
          process.exitValue(), output.get(), new String(errors.get(), UTF_8).strip());
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** Ends the process on any failure, since it would wait for its output to be read. */
  private static byte[] collect(ProcessBuilder builder, Process process, InputStream printed)
      throws IOException {
    boolean isWhole = false;
    try {
      byte[] all =
          OUTPUT
              .read(printed)
              .orElseThrow(() ->
                  new IOException(
                      OUTPUT.refusal("What " + builder.command().getFirst() + " printed")));
      isWhole = true;
      return all;
    } finally {
      if (!isWhole) {
        end(process.toHandle());
      }
    }
  }

  private static void feed(Process process, byte[] input) {
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    } catch (IOException _) {
      // It stopped reading; its exit code says why.
    }
  }
}
