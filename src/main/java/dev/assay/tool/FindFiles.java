package dev.assay.tool;

import dev.assay.model.ToolSpec;
import java.util.List;
import java.util.Optional;

/** Lists files by name: the {@code glob} tool. */
public final class FindFiles implements Tool {
  private final FileSearch search;

  public FindFiles(FileSearch search) {
    this.search = search;
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("pattern", Schema.text("Such as src/**/*.java"))
        .optional("path", Schema.text())
        .of("glob", "Find files by name.");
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
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("pattern") + " in " + arguments.text("path", ".");
  }

  @Override
  public Prepared prepare(Arguments arguments) {
    return new Prepared(() ->
        FileSearch.show(
            search
                .files(arguments.text("path", "."), arguments.text("pattern"), Optional.empty())
                .map(search::name)));
  }
}
