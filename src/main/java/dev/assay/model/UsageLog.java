package dev.assay.model;

import dev.assay.config.Folders;
import dev.assay.ledger.JsonLog;
import dev.assay.ledger.Usage;
import dev.assay.projection.Tally;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What every process has used, by day and model: one file a day, one line a reply. */
public final class UsageLog {
  private static final int FORMAT = 1;

  /**
   * Where the provider gave no {@code usage}, what was sent is {@code estimated}, for the limits
   * alone.
   */
  private record Line(int v, String model, @Nullable Usage usage, @Nullable Usage estimated) {}

  private final Folders folders;
  private final Map<String, Tally> today = new TreeMap<>();
  private final Map<String, Tally> reckoned = new TreeMap<>();
  private LocalDate day = LocalDate.EPOCH;
  private long read;

  public UsageLog(Folders folders) {
    this.folders = folders;
  }

  public static LocalDate now() {
    return LocalDate.now(ZoneId.systemDefault());
  }

  private Path file(LocalDate date) {
    return folders.state().resolve("usage").resolve(date + ".jsonl");
  }

  void add(String model, @Nullable Usage usage, @Nullable Usage estimated) {
    Path file = file(now());
    try {
      if (!file.toFile().exists()) {
        folders.ensure("usage");
      }
      JsonLog.append(file, new Line(FORMAT, model, usage, estimated));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  /** By model. Only what was added since the last call is read. */
  public synchronized Map<String, Tally> on(LocalDate date) {
    if (!date.equals(day)) {
      day = date;
      read = 0;
      today.clear();
      reckoned.clear();
    }
    try {
      read = JsonLog.read(file(date), read, Line.class, this::count);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file(date) + ": " + e.getMessage(), e);
    }
    return new TreeMap<>(today);
  }

  private void count(Optional<Line> line) {
    String model = line.map(Line::model).orElse("(a damaged line)");
    Optional<Usage> usage = line.map(Line::usage);
    today.merge(model, Tally.of(usage.orElse(null)), Tally::plus);
    reckoned.merge(
        model, Tally.of(usage.or(() -> line.map(Line::estimated)).orElse(null)), Tally::plus);
  }

  /** Today's by model, with estimates in place of what is unknown. */
  public synchronized Map<String, Tally> reckoned() {
    on(now());
    return Map.copyOf(reckoned);
  }
}
