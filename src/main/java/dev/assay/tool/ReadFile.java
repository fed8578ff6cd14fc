package dev.assay.tool;

import dev.assay.ledger.Event.FileDigest;
import dev.assay.model.ToolSpec;
import dev.assay.projection.Conversation;
import dev.assay.verify.Sha256;
import dev.assay.verify.Words;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Shows a stretch of a text file with its line numbers. */
public final class ReadFile implements Tool {
  private static final int DEFAULT_LINES = 2000;
  private static final int MOST_CHARACTERS = Conversation.LONGEST_RESULT - 10_000;

  private final PathPolicy policy;

  public ReadFile(PathPolicy policy) {
    this.policy = policy;
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("path", Schema.text())
        .optional("offset", Schema.number("First line, from 1"))
        .optional("limit", Schema.number("Lines"))
        .of(
            "read_file",
            "Read a text file. The number and tab before each line are not part of it.");
  }

  @Override
  public Effect effect() {
    return Effect.READ;
  }

  @Override
  public List<String> paths(Arguments arguments) throws ToolException {
    return List.of(arguments.text("path"));
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException, IOException {
    Path file = policy.resolve(arguments.text("path"));
    int first = Math.max(1, arguments.number("offset", 1));
    int limit = Math.max(1, arguments.number("limit", DEFAULT_LINES));
    return new Prepared(() -> read(file, first, limit));
  }

  private Result read(Path file, int first, int limit) throws ToolException, IOException {
    String name = policy.name(file);
    if (!Files.isRegularFile(file)) {
      throw new ToolException(
          name
              + (Files.exists(file)
                  ? " is not an ordinary file; for a folder use list_dir."
                  : " does not exist."));
    }
    List<FileDigest> seen =
        Files.size(file) > Edits.LARGEST_FILE
            ? List.of()
            : List.of(new FileDigest(name, Sha256.of(file)));
    StringBuilder shown = new StringBuilder();
    try (Lines lines = new Lines(file)) {
      if (lines.isBinary()) {
        throw new ToolException(
            name + " holds NUL bytes, so it is binary or UTF-16. Use bash to look at it.");
      }
      while (lines.next()) {
        if (lines.number() - first >= limit || shown.length() > MOST_CHARACTERS) {
          shown.append("[more follows; read on with offset ").append(lines.number()).append(']');
          break;
        } else if (lines.number() >= first) {
          shown.append(lines.number()).append('\t').append(lines.text()).append('\n');
        }
      }
      return new Result(
          true,
          null,
          shown.isEmpty()
              ? "[the file has " + Words.count(lines.number(), "line") + "]"
              : shown.toString(),
          seen);
    }
  }
}
