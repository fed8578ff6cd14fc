package dev.assay.workspace;

import dev.assay.config.AtomicFile;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.StoredJson;
import dev.assay.verify.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The last known modes of the files that others may not read. Git's trees leave that out, and a
 * file that is brought back must not come back open.
 */
final class PrivateFiles {
  private static final Format FORMAT = new Format(1);

  private record Stored(int v, Map<String, String> modes) {}

  private final Path file;
  private final Map<String, String> modes = new TreeMap<>();

  PrivateFiles(Path store) throws IOException {
    this.file = store.resolve("private-files.json");
    if (Files.exists(file)) {
      modes.putAll(StoredJson.read(file, FORMAT, Stored.class).modes());
    }
  }

  /** What has gone from the workspace keeps its entry. */
  void note(Listing listing) throws IOException {
    Map<String, String> before = Map.copyOf(modes);
    modes.keySet().removeIf(listing::holds);
    modes.putAll(listing.privateModes());
    if (!modes.equals(before)) {
      AtomicFile.write(file, Jsons.bytes(new Stored(FORMAT.number(), modes)));
    }
  }

  Optional<Set<PosixFilePermission>> of(String path) {
    return Optional.ofNullable(modes.get(path)).map(PosixFilePermissions::fromString);
  }
}
