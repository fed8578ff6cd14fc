package dev.assay.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * An index of a ledger file: where each record lies, its kind and its digest. Records stay on disk,
 * and each is checked against its digest whenever it is read. Safe for any thread.
 */
public final class Chain {
  public static final Format FORMAT = new Format(1);
  public static final String FILE = "ledger.jsonl";
  public static final String BLOBS = "blobs";

  private static final String GENESIS = "0".repeat(64);
  private static final int MAX_LINE_BYTES = 1 << 20;
  private static final long MAX_BLOB_BYTES = 256L << 20;
  private static final Pattern DIGEST = Pattern.compile("[0-9a-f]{64}");
  private static final Set<String> SOURCES =
      Set.of("person", "model", "tool_output", "file", "harness");

  private record Slot(long offset, int length, String kind, String digest) {}

  private final Path folder;
  private final List<Slot> slots = new ArrayList<>();
  private final Set<String> blobs = new HashSet<>();
  private long end;

  /** An empty chain, for the writer of the ledger in {@code folder} to extend. */
  public Chain(Path folder) {
    this.folder = folder;
  }

  /** Reads the ledger in {@code folder}, checking that each record follows from the one before. */
  public static Chain read(Path folder) throws IOException {
    Chain chain = readWholeRecords(folder);
    if (chain.length() < Files.size(folder.resolve(FILE))) {
      throw new DamageException("record " + (chain.size() + 1) + " is cut short");
    }
    return chain;
  }

  /** As {@link #read}, up to the end of the last record that was written whole. */
  public static Chain readWholeRecords(Path folder) throws IOException {
    Chain chain = new Chain(folder);
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    byte[] buffer = new byte[1 << 16];
    try (InputStream in = Files.newInputStream(folder.resolve(FILE))) {
      for (int count; (count = in.read(buffer)) >= 0; ) {
        int start = 0;
        for (int at = 0; at < count; at++) {
          if (buffer[at] == '\n') {
            line.write(buffer, start, at - start);
            chain.follow(line.toByteArray());
            line.reset();
            start = at + 1;
          }
        }
        line.write(buffer, start, count - start);
        if (line.size() > MAX_LINE_BYTES) {
          throw new DamageException("record " + (chain.size() + 1) + " is longer than 1 MiB");
        }
      }
    }

    return chain;
  }

  private void follow(byte[] line) {
    int seq = size() + 1;
    try {
      Fields record = Fields.parse(line);
      FORMAT.require(record.number("v"), "it", DamageException::new);
      if (record.number("seq") != seq || !record.text("prev").equals(head())) {
        throw new DamageException("it does not follow from the record before it");
      }
      if (!SOURCES.contains(record.text("by"))) {
        throw new DamageException("it is by no known source");
      }
      blobsOf(record).forEach(blob -> blobs.add(blob.text("sha256")));
      extend(record.text("kind").intern(), line);
    } catch (DamageException e) {
      throw new DamageException("record " + seq + ": " + e.getMessage(), e);
    }
  }

  /** Notes a line, given without its line feed, that has been appended to the file. */
  public synchronized void extend(String kind, byte[] line) {
    slots.add(new Slot(end, line.length, kind, Sha256.of(line)));
    end += line.length + 1;
  }

  public Path folder() {
    return folder;
  }

  public synchronized int size() {
    return slots.size();
  }

  /** The bytes that its records take. */
  public synchronized long length() {
    return end;
  }

  /** The digest of the last record, which the next one must name. */
  public synchronized String head() {
    return slots.isEmpty() ? GENESIS : slots.get(slots.size() - 1).digest();
  }

  /** The digests of the blobs named by the records that {@link #read} found. */
  public Set<String> blobs() {
    return Set.copyOf(blobs);
  }

  /** The numbers of the records of one kind that come before record {@code before}, in order. */
  public synchronized List<Integer> find(String kind, int before) {
    return IntStream.range(1, before)
        .filter(seq -> slots.get(seq - 1).kind().equals(kind))
        .boxed()
        .toList();
  }

  /** Record number {@code seq}, counted from 1. */
  public Link get(int seq) {
    Fields record = Fields.parse(line(seq));
    Map<Object, Object> data = new LinkedHashMap<>(record.object("data").values());
    for (Fields blob : blobsOf(record)) {
      byte[] bytes = blob(blob.text("sha256"));
      data.put(
          blob.text("field"),
          blob.text("type").equals("text") ? new String(bytes, UTF_8) : Json.parse(bytes));
    }
    return new Link(
        seq, record.text("time"), record.text("kind"), record.text("by"), new Fields(data));
  }

  /** The bytes of record number {@code seq} as they were hashed. */
  public byte[] line(int seq) {
    Slot slot = slot(seq);
    byte[] line = new byte[slot.length()];
    try (RandomAccessFile file = new RandomAccessFile(folder.resolve(FILE).toFile(), "r")) {
      file.seek(slot.offset());
      file.readFully(line);
    } catch (IOException e) {
      throw new DamageException("record " + seq + " cannot be read: " + e, e);
    }
    return checked(line, slot.digest(), "record " + seq);
  }

  private synchronized Slot slot(int seq) {
    return slots.get(seq - 1);
  }

  private byte[] blob(String digest) {
    if (!DIGEST.matcher(digest).matches()) {
      throw new DamageException("a blob is not named by a digest");
    }
    Path file = folder.resolve(BLOBS).resolve(digest);
    try {
      if (Files.size(file) > MAX_BLOB_BYTES) {
        throw new DamageException("blob " + digest + " is larger than 256 MiB");
      }
      return checked(Files.readAllBytes(file), digest, "blob " + digest);
    } catch (IOException e) {
      throw new DamageException("blob " + digest + " cannot be read: " + e, e);
    }
  }

  private static List<Fields> blobsOf(Fields record) {
    return record.has("blobs") ? record.objects("blobs") : List.of();
  }

  private static byte[] checked(byte[] bytes, String digest, String what) {
    if (!Sha256.of(bytes).equals(digest)) {
      throw new DamageException(what + " changed after it was written");
    }
    return bytes;
  }
}
