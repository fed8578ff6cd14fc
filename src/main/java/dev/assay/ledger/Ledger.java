package dev.assay.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import dev.assay.verify.BundleFiles;
import dev.assay.verify.Chain;
import dev.assay.verify.Sha256;
import dev.assay.verify.Words;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * The one writer of a run's records. Any thread may append; the lock gives all records one order,
 * and listeners hear of them in that order, under the lock, so they must not block.
 */
public final class Ledger implements AutoCloseable {
  private static final int LARGEST_INLINE_BYTES = 4096;

  private final Path folder;
  private final Scrubber scrubber;
  private final InstantSource clock;
  private final Chain chain;
  private final Records records;
  // A stream, since an interrupt would close a channel.
  private final OutputStream file;
  private final List<Consumer<Entry>> listeners = new ArrayList<>();
  private @Nullable LedgerException failure;

  private final String lost;

  /**
   * Starts a ledger in {@code folder}, or takes up the one that is there. Whatever a kill left half
   * written is cleared away, and {@link #lost} tells of it. The caller must be the only writer.
   */
  public Ledger(Path folder, Scrubber scrubber, InstantSource clock) {
    this.folder = folder;
    this.scrubber = scrubber;
    this.clock = clock;
    Path lines = folder.resolve(Chain.FILE);
    try {
      Files.createDirectories(folder.resolve(Chain.BLOBS));
      boolean isNew = !Files.exists(lines);
      this.chain = isNew ? new Chain(folder) : Chain.readWholeRecords(folder);
      this.records = new Records(chain);
      this.lost = isNew ? "" : clearUp();
      this.file = new FileOutputStream(lines.toFile(), true);
    } catch (IOException e) {
      throw new LedgerException(folder, e);
    }
  }

  private String clearUp() throws IOException {
    // Every blob is checked before anything is removed.
    records.all().forEach(_ -> {});
    Set<Path> kept =
        chain.blobs().stream()
            .map(folder.resolve(Chain.BLOBS)::resolve)
            .collect(toCollection(HashSet::new));
    kept.add(folder.resolve(Chain.FILE));
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path :
          all.filter(Files::isRegularFile)
              .filter(path ->
                  !kept.contains(path) && !path.startsWith(folder.resolve(BundleFiles.WORKERS)))
              .toList()) {
        Files.delete(path);
      }
    }
    try (RandomAccessFile lines = new RandomAccessFile(folder.resolve(Chain.FILE).toFile(), "rw")) {
      byte[] rest = new byte[(int) (lines.length() - chain.length())];
      lines.seek(chain.length());
      lines.readFully(rest);
      lines.setLength(chain.length());
      return new String(rest, UTF_8);
    }
  }

  /**
   * The half-written record that the ledger ended in when it was taken up; empty if there was none.
   */
  public String lost() {
    return lost;
  }

  public Scrubber scrubber() {
    return scrubber;
  }

  /** The name of its run. */
  public String name() {
    return String.valueOf(folder.getFileName());
  }

  public Path folder() {
    return folder;
  }

  /** Read access to what has been written. */
  public Chain chain() {
    return chain;
  }

  /** As {@link #chain}, as events. */
  public Records records() {
    return records;
  }

  /** Tells the listener of every record so far, and then of each new one. */
  public synchronized void listen(Consumer<Entry> listener) {
    records.all().forEach(listener);
    listeners.add(listener);
  }

  /** Scrubs and stores the event. The returned entry is what every reader will see. */
  public synchronized Entry append(Provenance by, Event event) {
    if (failure != null) {
      throw failure;
    }
    ObjectNode written = Codec.encode(event);
    ObjectNode data = (ObjectNode) scrubbed(written);
    Event stored = data.equals(written) ? event : Jsons.MAPPER.convertValue(data, event.getClass());
    Entry entry = new Entry(chain.size() + 1, Instant.ofEpochMilli(clock.millis()), by, stored);
    try {
      ObjectNode record = record(entry, data);
      byte[] line = Jsons.bytes(record);
      byte[] terminated = Arrays.copyOf(line, line.length + 1);
      terminated[line.length] = '\n';
      file.write(terminated);
      records.remember(entry, record.has("blobs") ? Integer.MAX_VALUE : line.length);
      chain.extend(entry.kind(), line);
    } catch (IOException e) {
      failure = new LedgerException(folder, e);
      throw failure;
    }
    listeners.forEach(listener -> listener.accept(entry));
    return entry;
  }

  /** Appends an event that is derived from the records so far, with none slipping in between. */
  public synchronized Entry derive(Function<Chain, Event> rule) {
    return append(Provenance.HARNESS, rule.apply(chain));
  }

  private JsonNode scrubbed(JsonNode node) {
    return switch (node) {
      // The round trip settles half a surrogate pair now, as storing it would later.
      case StringNode text ->
          StringNode.valueOf(scrubber.scrub(new String(text.stringValue().getBytes(UTF_8), UTF_8)));
      case ArrayNode items -> {
        ArrayNode copy = items.arrayNode(items.size());
        items.forEach(item -> copy.add(scrubbed(item)));
        yield copy;
      }
      case ObjectNode fields -> {
        ObjectNode copy = Jsons.object();
        fields.forEachEntry((name, value) -> copy.set(name, scrubbed(value)));
        yield copy;
      }
      default -> node;
    };
  }

  private ObjectNode record(Entry entry, ObjectNode data) throws IOException {
    ObjectNode record =
        Jsons.object()
            .put("v", Chain.FORMAT.number())
            .put("seq", entry.seq())
            .put("prev", chain.head())
            .put("time", entry.time().toString())
            .put("kind", entry.kind())
            .put("by", Words.of(entry.by()));
    ObjectNode inline = record.putObject("data");
    for (Map.Entry<String, JsonNode> field : data.properties()) {
      JsonNode value = field.getValue();
      byte[] bytes = value.isContainer() ? Jsons.bytes(value) : value.asString("").getBytes(UTF_8);
      if (bytes.length <= LARGEST_INLINE_BYTES) {
        inline.set(field.getKey(), value);
      } else {
        record
            .withArrayProperty("blobs")
            .addObject()
            .put("field", field.getKey())
            .put("type", value.isString() ? "text" : "json")
            .put("sha256", store(bytes));
      }
    }
    return record;
  }

  private String store(byte[] bytes) throws IOException {
    String digest = Sha256.of(bytes);
    Path blob = folder.resolve(Chain.BLOBS).resolve(digest);
    if (!Files.exists(blob)) {
      Files.write(blob, bytes);
    }
    return digest;
  }

  @Override
  public synchronized void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new LedgerException(folder, e);
    }
  }
}
