package dev.assay.tool;

import dev.assay.model.ToolSpec;
import dev.assay.projection.SeenFiles;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Applies a patch to any number of files. */
public final class ApplyPatch extends EditingTool {
  public ApplyPatch(PathPolicy policy, SeenFiles seen) {
    super(policy, seen);
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("patch", Schema.text())
        .of(
            "apply_patch",
            "Apply a unified diff, or a patch in the *** Begin Patch form. All of it applies or"
                + " none does.");
  }

  @Override
  public List<String> paths(Arguments arguments) throws ToolException {
    return PatchParser.parse(arguments.text("patch")).stream()
        .flatMap(file -> Stream.of(file.from(), file.to()))
        .filter(path -> !path.isEmpty())
        .distinct()
        .toList();
  }

  @Override
  void edit(Arguments arguments, Edits edits) throws ToolException, IOException {
    for (FilePatch file : PatchParser.parse(arguments.text("patch"))) {
      if (file.from().isEmpty()) {
        if (edits.find(file.to()).isPresent()) {
          throw new ToolException(file.to() + " exists already, so the patch cannot add it.");
        }
        edits.put(file.to(), file.applyTo(Content.EMPTY));
      } else if (file.to().isEmpty()) {
        edits.delete(file.from());
      } else {
        edits.put(file.from(), file.applyTo(edits.get(file.from())));
        if (!file.to().equals(file.from())) {
          edits.move(file.from(), file.to());
        }
      }
    }
  }
}
