package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.FileDigest;
import dev.assay.ledger.Event.HistoryCarried;
import dev.assay.ledger.Event.ToolFinished;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** The content of each file as the model last read or wrote it. */
public final class SeenFiles {
  // Concurrent, as reads that run side by side look here while their results are recorded.
  private final Map<String, String> digests = new ConcurrentHashMap<>();

  public void accept(Entry entry) {
    in(entry).forEach(file -> digests.put(file.path(), file.sha256()));
  }

  /** The files that a record shows the model to have read or written. */
  public static List<FileDigest> in(Entry entry) {
    return switch (entry.event()) {
      case ToolFinished done -> done.files();
      case HistoryCarried carried -> carried.seen();
      default -> List.of();
    };
  }

  List<FileDigest> all() {
    return new TreeMap<>(digests)
        .entrySet().stream().map(file -> new FileDigest(file.getKey(), file.getValue())).toList();
  }

  public Optional<String> digestOf(String path) {
    return Optional.ofNullable(digests.get(path));
  }
}
