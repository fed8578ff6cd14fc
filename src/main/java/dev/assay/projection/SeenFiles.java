package dev.assay.projection;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ToolFinished;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The content of each file as the model last read or wrote it. */
public final class SeenFiles {
  // Concurrent, as reads that run side by side look here while their results are recorded.
  private final Map<String, String> digests = new ConcurrentHashMap<>();

  public void accept(Entry entry) {
    if (entry.event() instanceof ToolFinished done) {
      done.files().forEach(file -> digests.put(file.path(), file.sha256()));
    }
  }

  public Optional<String> digestOf(String path) {
    return Optional.ofNullable(digests.get(path));
  }
}
