package dev.assay.routing;

import dev.assay.config.Folders;
import dev.assay.ledger.JsonLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Every showing that the router learns from. */
public record RewardLog(Folders folders) {
  private Path file() {
    return folders.state().resolve("routing/rewards.jsonl");
  }

  /** Nothing is learned, or kept, until the person has calibrated. */
  public boolean exists() {
    return file().toFile().exists();
  }

  public void add(Showing showing) throws IOException {
    folders.ensure("routing");
    JsonLog.append(file(), showing);
  }

  /** Each line, as nothing where it cannot be read. */
  List<Optional<Showing>> lines() {
    List<Optional<Showing>> lines = new ArrayList<>();
    try {
      JsonLog.read(file(), 0, Showing.class, lines::add);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file() + ": " + e.getMessage(), e);
    }
    return lines;
  }
}
