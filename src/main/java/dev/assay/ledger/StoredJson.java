package dev.assay.ledger;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.verify.Format;
import java.io.CharConversionException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Path;

/** Reads a file that holds one record, with its format in {@code v}. */
public final class StoredJson {
  private StoredJson() {}

  public static <T> T read(Path file, Format format, Class<T> type) throws IOException {
    try {
      JsonNode stored = Jsons.MAPPER.readTree(file.toFile());
      format.require(stored.required("v").asInt(), file, IOException::new);
      return Codec.convert(stored, type);
    } catch (FileNotFoundException
        | JsonProcessingException
        | CharConversionException
        | IllegalArgumentException e) {
      throw new IOException(file + " is missing or damaged", e);
    }
  }
}
