package dev.assay.workspace;

import dev.assay.ledger.Jsons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.core.JacksonException;

/**
 * What an index holds: the tree, and the stamps of the listing that it was made from. Where none of
 * those has changed, git need not look at any file.
 */
record Indexed(int v, String tree, Map<String, Long> stamps) {
  static final Indexed UNKNOWN = new Indexed("", Map.of());

  private static final int FORMAT = 1;

  Indexed(String tree, Map<String, Long> stamps) {
    this(FORMAT, tree, stamps);
  }

  /** It is only a cache, so one that cannot be read knows nothing. */
  static Indexed read(Path file) {
    try {
      Indexed kept = Jsons.MAPPER.readValue(Files.readAllBytes(file), Indexed.class);
      return kept.v == FORMAT ? kept : UNKNOWN;
    } catch (IOException | JacksonException _) {
      return UNKNOWN;
    }
  }
}
