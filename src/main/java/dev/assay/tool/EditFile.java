package dev.assay.tool;

import dev.assay.model.ToolSpec;
import dev.assay.projection.SeenFiles;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;

/** Replaces exact text in a file. */
public final class EditFile extends EditingTool {
  public EditFile(PathPolicy policy, SeenFiles seen) {
    super(policy, seen);
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("path", Schema.text())
        .required("old_string", Schema.text())
        .required("new_string", Schema.text())
        .optional("replace_all", Schema.flag())
        .of("edit_file", "Replace exact text, which must occur once unless replace_all is set.");
  }

  @Override
  void edit(Arguments arguments, Edits edits) throws ToolException, IOException {
    String path = arguments.text("path");
    String old = arguments.text("old_string");
    if (old.isEmpty()) {
      throw new ToolException("old_string is empty. Use write_file to make a file.");
    }
    Content content = edits.get(path);
    Scrubbed.refuseNewMarkers(content.bytes(), old);
    edits.put(
        path, content.replace(old, arguments.text("new_string"), arguments.flag("replace_all")));
  }
}
