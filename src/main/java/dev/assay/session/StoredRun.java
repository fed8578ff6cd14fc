package dev.assay.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.assay.config.AtomicFile;
import dev.assay.config.Lease;
import dev.assay.config.UsageException;
import dev.assay.exec.Trash;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Records;
import dev.assay.ledger.RunKind;
import dev.assay.ledger.StoredJson;
import dev.assay.verify.BundleFiles;
import dev.assay.verify.Chain;
import dev.assay.verify.Format;
import dev.assay.verify.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A run in the state folder.
 *
 * @param folder its ledger, which becomes its bundle
 * @param notes what resuming it takes. That is private, and no part of its evidence.
 */
public record StoredRun(Path folder, Path notes) {
  static final int SUMMED_UP = 4096;

  private static final Format FORMAT = new Format(1);
  private static final String LAUNCH = "launch.json";
  private static final Duration PULSE = Duration.ofMillis(250);

  /**
   * How the run was started.
   *
   * @param options the flags that shaped it, by name
   * @param process the id of the process that has {@code temporary} for its own
   */
  public record Launch(
      int v, String workspace, Map<String, String> options, long process, String temporary) {
    public Launch(Path workspace, Map<String, String> options, Path temporary) {
      this(
          FORMAT.number(),
          workspace.toString(),
          options,
          ProcessHandle.current().pid(),
          temporary.toString());
    }
  }

  /** What its own files say of it. None of that has been verified. */
  public record Summary(
      String run,
      String session,
      String time,
      String task,
      String workspace,
      String state,
      @Nullable String stop,
      @Nullable String verdict,
      @Nullable String bundle,
      @JsonIgnore String mode,
      @JsonIgnore boolean hasConversation) {}

  public String name() {
    return String.valueOf(folder.getFileName());
  }

  /** The rules that its base was captured under. */
  public Path baseFile() {
    return notes.resolve("base.json");
  }

  /** One of its workers. The ledger lies where the parent's bundle will hold it. */
  public StoredRun worker(String run) {
    return new StoredRun(BundleFiles.worker(folder, run), BundleFiles.worker(notes, run));
  }

  /** Where a worker that is apart has its files. */
  public Path workTree() {
    return notes.resolve("tree");
  }

  /** Whether its first record is whole. */
  public boolean hasBegun() {
    return head(Chain.FILE, true).has("data");
  }

  private List<StoredRun> workers() {
    return Arrays.stream(
            requireNonNullElse(notes.resolve(BundleFiles.WORKERS).toFile().list(), new String[0]))
        .map(this::worker)
        .toList();
  }

  /**
   * Moves what workers left that is no bundle to the notes, where it is kept but is no evidence.
   */
  public void setAsideStrays(Records records) throws IOException {
    Set<String> signed =
        records.every(WorkerEnded.class).stream()
            .filter(end -> end.head() != null)
            .map(WorkerEnded::run)
            .collect(toSet());
    for (StoredRun worker : workers()) {
      if (worker.isSigned() || !worker.hasBegun()) {
        Trash.delete(worker.workTree());
      }
      if (!signed.contains(worker.name()) && Files.exists(worker.folder())) {
        Files.move(worker.folder(), worker.notes().resolve("unsigned"));
      }
    }
  }

  /**
   * Removes its workers' work trees, and returns how many there were. Work that they had finished
   * is in their bundles.
   */
  public int clearWorkTrees() throws IOException {
    int cleared = 0;
    for (StoredRun worker : workers()) {
      cleared += (worker.clearLeftovers() ? 1 : 0) + (Files.exists(worker.workTree()) ? 1 : 0);
      Trash.delete(worker.workTree());
    }
    return cleared;
  }

  public boolean isSigned() {
    return folder.resolve(BundleFiles.SIGNATURE).toFile().length() > 0;
  }

  /** Makes this process its one writer until the result is closed; nothing if another is. */
  public Optional<Lease> lease() throws IOException {
    return Lease.on(notes);
  }

  /** Whether some process is writing it now. */
  public boolean isRunning() {
    try {
      if (isSigned() || !Files.exists(notes)) {
        return false;
      }
      Optional<Lease> lease = lease();
      if (lease.isPresent()) {
        lease.get().close();
      }
      return lease.isEmpty();
    } catch (IOException _) {
      return false;
    }
  }

  public void note(Launch launch) throws IOException {
    AtomicFile.write(notes.resolve(LAUNCH), Jsons.bytes(launch));
  }

  /**
   * Leaves signs of life, until the thread is interrupted. They tell what a command that was cut
   * off can have changed.
   */
  void pulse() {
    try {
      while (notes.resolve(LAUNCH).toFile().setLastModified(Instant.now().toEpochMilli())) {
        Thread.sleep(PULSE);
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  /** The latest that it can have been alive, in milliseconds of the epoch. */
  public long cutOffBy() {
    return notes.resolve(LAUNCH).toFile().lastModified() + PULSE.toMillis();
  }

  public Launch launch() throws IOException {
    return StoredJson.read(notes.resolve(LAUNCH), FORMAT, Launch.class);
  }

  /** Refuses a run that a later Assay recorded, since nothing can be told of it. */
  public void requireKnownFormat() {
    Chain.FORMAT.require(
        head(Chain.FILE, true).path("v").asInt(Chain.FORMAT.number()),
        "Run " + name(),
        UsageException::new);
  }

  /** Removes the temporary folder of a process that was killed. Returns whether there was one. */
  public boolean clearLeftovers() throws IOException {
    Optional<Path> left =
        Optional.ofNullable(Files.exists(notes.resolve(LAUNCH)) ? launch() : null)
            .filter(launch -> Trash.wasLeftBy(launch.process(), Path.of(launch.temporary())))
            .map(launch -> Path.of(launch.temporary()));
    if (left.isPresent()) {
      Trash.delete(left.get());
    }
    return left.isPresent();
  }

  /** Its whole records so far, checked against each other and nothing more. */
  public Records read() throws IOException {
    return new Records(Chain.readWholeRecords(folder));
  }

  public Summary summary() {
    JsonNode first = head(Chain.FILE, true);
    JsonNode start = first.path("data");
    JsonNode manifest = head(BundleFiles.MANIFEST, false);
    boolean hasEnded = isSigned() && manifest.has("verdict");
    boolean isCommand = start.path("kind").asString("").equals(Words.of(RunKind.COMMAND));
    return new Summary(
        name(),
        start.path("session").asString(name()),
        first.path("time").asString(""),
        start.has("task") ? start.path("task").asString("") : longTask(first),
        start.path("workspace").asString(""),
        hasEnded
            ? (isCommand ? "command" : "ended")
            : isSigned() || start.isMissingNode() ? "damaged" : isRunning() ? "running" : "cut off",
        hasEnded ? manifest.path("stop").asString("") : null,
        hasEnded && !isCommand ? manifest.path("verdict").asString("") : null,
        hasEnded ? folder.toString() : null,
        start.path("mode").asString(""),
        start.has("previous") || !start.path("kind").asString("").equals(Words.of(RunKind.GATES)));
  }

  /** The start of a task that is kept as a blob. */
  private String longTask(JsonNode first) {
    return first
        .path("blobs")
        .valueStream()
        .filter(blob -> blob.path("field").asString("").equals("task"))
        .map(blob -> blob.path("sha256").asString(""))
        .filter(digest -> digest.matches("[0-9a-f]{64}"))
        .map(digest -> opening(Chain.BLOBS + "/" + digest, SUMMED_UP))
        .findFirst()
        .orElse("");
  }

  private JsonNode head(String name, boolean firstLine) {
    String text = opening(name, 1 << 15);
    return Jsons.parse(firstLine ? text.lines().findFirst().orElse("") : text)
        .orElseGet(Jsons::object);
  }

  private String opening(String name, int bytes) {
    Path file = folder.resolve(name);
    try (InputStream in =
        Files.isRegularFile(file) ? Files.newInputStream(file) : InputStream.nullInputStream()) {
      return new String(in.readNBytes(bytes), UTF_8);
    } catch (IOException _) {
      return "";
    }
  }
}
