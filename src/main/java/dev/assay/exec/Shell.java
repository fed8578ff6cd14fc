package dev.assay.exec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the commands of the model, of gates or of the person, all in one enclosure. A command can be
 * ended with all that it started. Safe for any thread.
 */
public final class Shell implements AutoCloseable {
  private static final Duration LAST_OUTPUT_WAIT = Duration.ofMillis(200);
  private static final String OWNER = "ASSAY_SHELL";

  /** What the spawner is started in. */
  interface Enclosure {
    /** The words to put before a program to start it inside. */
    List<String> build() throws IOException;

    /** Whether what was last built no longer keeps what it should. */
    default boolean hasLapsed() {
      return false;
    }

    /** Removes what a command must not leave behind, and could not be kept from making. */
    default void tidy() throws IOException {}
  }

  /** A background command: {@code kill -- -GROUP} ends it. */
  public record Job(int group, Path log) {}

  /**
   * A shell that is up and awaits its command, since to start one takes longer than most commands
   * do.
   */
  private record Standby(Spawner spawner, Spawner.Child child, String mark, Path orders) {}

  private record Running(Spawner spawner, Spawner.Child child, String mark, Future<?> drained) {}

  private final String id = Long.toHexString(ThreadLocalRandom.current().nextLong());
  private final AtomicInteger commands = new AtomicInteger();
  private final Programs programs;
  private final Path folder;
  private final Enclosure enclosure;
  private final Pipes pipes;
  private final AtomicInteger awaited = new AtomicInteger();
  private final List<Spawner> spawners = new ArrayList<>();
  private final ExecutorService readers =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("output").daemon().factory());
  private @Nullable Standby standby;
  private boolean closed;
  private boolean hasJobs;
  private boolean spares;
  private boolean jobsWereEnded;

  /** Its pipes and logs go in {@code folder}, which commands must be able to read. */
  Shell(Programs programs, Path folder, Enclosure enclosure) {
    this.programs = programs;
    this.folder = folder;
    this.enclosure = enclosure;
    this.pipes = new Pipes(programs, folder);
  }

  public Map<String, String> environment() {
    return programs.environment();
  }

  /** A folder that its commands can read, wherever they run. */
  public Path folder() throws IOException {
    return Files.createDirectories(folder);
  }

  /** Makes it ready, so that the next command does not wait. */
  public void open() throws IOException {
    spawner();
  }

  private synchronized Spawner spawner() throws IOException {
    if (closed) {
      throw new CancellationException();
    }
    enclosure.tidy();
    if (spawners.isEmpty() || !spawners.getLast().isAlive() || enclosure.hasLapsed()) {
      // What runs behind walls that have lapsed must not go on, but a command that is awaited may
      // finish.
      if (awaited.get() == 0) {
        spawners.forEach(Spawner::close);
        spawners.clear();
        jobsWereEnded |= hasJobs;
        hasJobs = false;
      }
      Files.createDirectories(folder);
      spawners.add(new Spawner(programs, enclosure.build(), folder.resolve("complaints")));
    }
    return spawners.getLast();
  }

  /** Runs a command to its end, handing each piece of its output to {@code watcher} as it comes. */
  public Outcome run(
      String command,
      Path place,
      Map<String, String> variables,
      Duration timeout,
      Cancellation cancellation,
      Consumer<String> watcher)
      throws IOException {
    Capture capture = new Capture();
    Running running =
        launch(
            command,
            place,
            variables,
            (bytes, count) -> {
              capture.write(bytes, count);
              watcher.accept(new String(bytes, 0, count, UTF_8));
            });
    long started = System.nanoTime();
    awaited.incrementAndGet();
    try (var _ = cancellation.onCancel(() -> end(running))) {
      boolean exited = awaits(running.child().exit(), timeout);
      if (!exited || !running.spawner().isAlive()) {
        end(running);
      }
      // A child left in the background may hold the pipe open for as long as it likes.
      awaits(running.drained(), LAST_OUTPUT_WAIT);
      enclosure.tidy();
      return new Outcome(
          cancellation.isCancelled()
              ? Outcome.Ending.CANCELLED
              : exited ? Outcome.Ending.EXITED : Outcome.Ending.TIMED_OUT,
          running.child().exit().getNow(Spawner.KILLED),
          capture.text(),
          (System.nanoTime() - started) / 1_000_000);
    } finally {
      awaited.decrementAndGet();
    }
  }

  /** Runs a command with {@code input} on its standard input. */
  public Outcome feed(
      String command, byte[] input, Path place, Duration timeout, Cancellation cancellation)
      throws IOException {
    Path file = Files.write(Files.createTempFile(folder(), "input", ""), input);
    try {
      return run(
          "exec <" + quote(file.toString()) + "\n" + command,
          place,
          Map.of(),
          timeout,
          cancellation,
          _ -> {});
    } finally {
      Files.deleteIfExists(file);
    }
  }

  /** Whether background jobs were ended with an earlier sandbox, since this was last asked. */
  public synchronized boolean tookJobsDown() {
    boolean did = jobsWereEnded;
    jobsWereEnded = false;
    return did;
  }

  /** Starts a command that writes to a log, and runs at most until this shell closes. */
  public synchronized Job start(String command, Path place, Map<String, String> variables)
      throws IOException {
    open();
    Path file = Files.createTempFile(folder, "job", ".log");
    JobLog log = new JobLog(file);
    hasJobs = true;
    Running running = launch(command, place, variables, log::write);
    var _ =
        running
            .child()
            .exit()
            .thenAcceptAsync(
                code -> {
                  awaits(running.drained(), LAST_OUTPUT_WAIT);
                  log.end(code);
                },
                readers);
    return new Job(running.child().group().join(), file);
  }

  private synchronized Running launch(
      String command, Path place, Map<String, String> variables, ObjIntConsumer<byte[]> sink)
      throws IOException {
    if (command.indexOf(0) >= 0) {
      throw new IOException("A command cannot hold a NUL character.");
    }
    Spawner spawner = spawner();
    Path output = pipes.take();
    String script =
        "set --; exec >"
            + quote(output.toString())
            + " 2>&1; cd -- "
            + quote(place.toString())
            + " || exit 126; "
            + variables.entrySet().stream()
                .map(each -> "export " + quote(each.getKey() + "=" + each.getValue()) + "; ")
                .collect(joining())
            + "eval "
            + quote(command);
    Standby taken =
        standby != null && standby.spawner().equals(spawner) && !standby.child().exit().isDone()
            ? standby
            : standBy(spawner);
    Future<?> drained = readers.submit(() -> pipes.converse(taken.orders(), script, output, sink));
    standby = standBy(spawner);
    return new Running(spawner, taken.child(), taken.mark() + "\0", drained);
  }

  private Standby standBy(Spawner spawner) throws IOException {
    String mark = id + "." + commands.incrementAndGet();
    Path orders = pipes.take();
    return new Standby(spawner, spawner.run(orders, OWNER + "=" + mark), mark, orders);
  }

  private static boolean awaits(Future<?> future, Duration limit) {
    try {
      future.get(limit.toMillis(), TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException | ExecutionException _) {
      return false;
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  /** The group catches what has shed its variables; the mark catches what has left the group. */
  private static void end(Running running) {
    List<ProcessHandle> marked = marked(running.mark());
    running.spawner().kill(running.child());
    marked.forEach(ProcessHandle::destroyForcibly);
    running.child().exit().complete(Spawner.KILLED);
  }

  /** Finds processes by what they inherited, and their descendants. Only Linux shows that. */
  private static List<ProcessHandle> marked(String mark) {
    return ProcessHandle.allProcesses()
        .filter(process -> {
          try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1)
                .contains(OWNER + "=" + mark);
          } catch (IOException _) {
            return false;
          }
        })
        .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
        .toList();
  }

  /** Lets what its finished commands left running outlive it. A sandbox ends that all the same. */
  public synchronized void spareServices() {
    spares = true;
  }

  /** Ends whatever is still running in the background. */
  @Override
  public synchronized void close() throws IOException {
    closed = true;
    if (standby != null) {
      standby.spawner().kill(standby.child());
    }
    if (commands.get() > 0 && !spares) {
      marked(id).forEach(ProcessHandle::destroyForcibly);
    }
    spawners.forEach(Spawner::close);
    readers.shutdown();
    enclosure.tidy();
  }

  /** Quotes a word for a command line. */
  public static String quote(String word) {
    return word.matches("[\\w./:=,@+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
