package dev.assay.model;

import dev.assay.config.Folders;
import dev.assay.ledger.Event.Usage;
import dev.assay.ledger.JsonLog;
import dev.assay.projection.Tally;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What every process has used, by day and model: one file a day, one line a reply. */
public final class UsageLog {
  private static final int FORMAT = 1;

  private record Line(int v, String model, @Nullable Usage usage) {}

  private final Folders folders;
  private final Map<String, Tally> today = new TreeMap<>();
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

  void add(String model, @Nullable Usage usage) {
    Path file = file(now());
    try {
      if (!file.toFile().exists()) {
        folders.ensure("usage");
      }
      JsonLog.append(file, new Line(FORMAT, model, usage));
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
    }
    try {
      read =
          JsonLog.read(
              file(date),
              read,
              Line.class,
              line ->
                  today.merge(
                      line.map(Line::model).orElse("(a damaged line)"),
                      Tally.of(line.map(Line::usage).orElse(null)),
                      Tally::plus));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file(date) + ": " + e.getMessage(), e);
    }
    return new TreeMap<>(today);
  }
}
