package dev.assay.tool;

import dev.assay.projection.SeenFiles;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.util.List;

/** A tool that changes files. It only says what they should become. */
abstract class EditingTool implements Tool {
  private final PathPolicy policy;
  private final SeenFiles seen;

  EditingTool(PathPolicy policy, SeenFiles seen) {
    this.policy = policy;
    this.seen = seen;
  }

  abstract void edit(Arguments arguments, Edits edits) throws ToolException, IOException;

  @Override
  public final Effect effect() {
    return Effect.WRITE;
  }

  @Override
  public List<String> paths(Arguments arguments) throws ToolException {
    return List.of(arguments.text("path"));
  }

  @Override
  public final Prepared prepare(Arguments arguments) throws ToolException, IOException {
    Edits edits = new Edits(policy, seen);
    edit(arguments, edits);
    return edits.prepared();
  }
}
