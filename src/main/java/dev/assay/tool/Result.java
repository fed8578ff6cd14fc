package dev.assay.tool;

import dev.assay.ledger.Event.FileDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of a call.
 *
 * @param files those that it read or wrote, as it left them
 */
public record Result(
    boolean ok, @Nullable Integer exitCode, String output, List<FileDigest> files) {
  public static Result of(String output) {
    return new Result(true, null, output, List.of());
  }

  public static Result failure(String output) {
    return new Result(false, null, output, List.of());
  }
}
