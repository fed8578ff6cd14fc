package dev.assay.tool;

import dev.assay.model.ToolSpec;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists one folder. */
public final class ListDir implements Tool {
  private final PathPolicy policy;

  public ListDir(PathPolicy policy) {
    this.policy = policy;
  }

  @Override
  public ToolSpec spec() {
    return new Schema().optional("path", Schema.text()).of("list_dir", "List a folder.");
  }

  @Override
  public Effect effect() {
    return Effect.READ;
  }

  @Override
  public List<String> paths(Arguments arguments) throws ToolException {
    return List.of(arguments.text("path", "."));
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException, IOException {
    Path folder = policy.resolve(arguments.text("path", "."));
    return new Prepared(() -> {
      try (Stream<Path> children = Files.list(folder)) {
        return FileSearch.show(
            children
                .map(child -> child.getFileName() + (Files.isDirectory(child) ? "/" : ""))
                .sorted());
      }
    });
  }
}
