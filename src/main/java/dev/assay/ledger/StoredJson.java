package dev.assay.ledger;

import dev.assay.verify.Format;
import java.io.IOException;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Reads a file that holds one record, with its format in {@code v}. */
public final class StoredJson {
  private StoredJson() {}

  public static <T> T read(Path file, Format format, Class<T> type) throws IOException {
    try {
      JsonNode stored = Jsons.MAPPER.readTree(file.toFile());
      format.require(stored.required("v").asInt(0), file, IOException::new);
      return Codec.convert(stored, type);
    } catch (JacksonException | IllegalArgumentException e) {
      throw new IOException(file + " is missing or damaged", e);
    }
  }
}
