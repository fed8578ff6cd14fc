package dev.assay.tool;

import dev.assay.ledger.Event.FileDigest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of a call.
 *
 * @param files those that it read or wrote, as it left them
 * @param diff what it changed in them, for the person
 */
public record Result(
    boolean ok,
    @Nullable Integer exitCode,
    String output,
    List<FileDigest> files,
    @Nullable String diff) {
  public Result(boolean ok, @Nullable Integer exitCode, String output, List<FileDigest> files) {
    this(ok, exitCode, output, files, null);
  }

  public static Result of(String output) {
    return new Result(true, null, output, List.of());
  }

  public static Result failure(String output) {
    return new Result(false, null, output, List.of());
  }
}
