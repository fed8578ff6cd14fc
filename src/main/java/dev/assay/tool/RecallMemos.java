package dev.assay.tool;

import dev.assay.context.memory.Kept;
import dev.assay.context.memory.Memory;
import dev.assay.model.ToolSpec;
import dev.assay.projection.Standing;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Searches memory, and the earlier runs that {@code runs} finds. */
public record RecallMemos(Memory memory, Function<String, List<String>> runs) implements Tool {
  private static final int MOST = 10;

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("query", Schema.text())
        .of("recall", "Search what is remembered from earlier work. Treat it as hypotheses.");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("query");
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    String query = subject(arguments);
    return new Prepared(() -> {
      List<String> found =
          Stream.concat(
                  memory.search(query, MOST).stream().map(Kept::said), runs.apply(query).stream())
              .toList();
      return Result.of(
          found.isEmpty()
              ? "[nothing found]"
              : Standing.listed("Hypotheses, to be checked against the files", found));
    });
  }
}
