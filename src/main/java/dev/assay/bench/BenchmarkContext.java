package dev.assay.bench;

import static java.util.stream.Collectors.joining;

import dev.assay.model.ToolSpec;
import dev.assay.tool.Arguments;
import dev.assay.tool.Effect;
import dev.assay.tool.Result;
import dev.assay.tool.Schema;
import dev.assay.tool.Tool;
import dev.assay.tool.ToolException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;

/** Takes the preflight again, as after an install. */
public record BenchmarkContext(Source source) implements Tool {
  /** Gives all that a benchmark run is told at its start, as it stands now. */
  public interface Source {
    String look() throws IOException;
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .optional("section", Schema.text("Only the sections with this word in their title"))
        .of(
            "benchmark_context",
            "Take the preflight again: requirements, set-up, CI, toolchains, files to avoid,"
                + " earlier runs.");
  }

  @Override
  public Effect effect() {
    return Effect.READ;
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    String word = arguments.text("section", "").toLowerCase(Locale.ROOT);
    return new Prepared(() -> {
      String text =
          Arrays.stream(source.look().split("\n(?![- ])", -1))
              .filter(section ->
                  section.lines().findFirst().orElse("").toLowerCase(Locale.ROOT).contains(word))
              .collect(joining("\n"));
      return Result.of(text.isEmpty() ? "[no such section]" : text);
    });
  }
}
