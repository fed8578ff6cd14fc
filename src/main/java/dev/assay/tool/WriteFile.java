package dev.assay.tool;

import dev.assay.model.ToolSpec;
import dev.assay.projection.SeenFiles;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes a file, or replaces one that the model has read. */
public final class WriteFile extends EditingTool {
  private static final Pattern ELISION =
      Pattern.compile(
          "(?im)^[ \\t]*(?://|#|/\\*|<!--|--)[ .…(\\[]*(?:(?:the"
              + " )?rest\\b.{0,40}\\b(?:unchanged|the same|as before|omitted)|(?:\\.\\.\\.|…)"
              + " ?(?:existing|unchanged|previous) code).*$");

  public WriteFile(PathPolicy policy, SeenFiles seen) {
    super(policy, seen);
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("path", Schema.text())
        .required("content", Schema.text())
        .of("write_file", "Create a file, or replace the whole of one that you have read.");
  }

  @Override
  void edit(Arguments arguments, Edits edits) throws ToolException, IOException {
    String path = arguments.text("path");
    String text = arguments.text("content");
    Content old = edits.find(path).orElse(Content.EMPTY);
    if (!old.equals(Content.EMPTY)) {
      if (!edits.wasSeen(path)) {
        throw new ToolException(path + " exists and you have not read it. Read it first.");
      }
      Optional<String> elision =
          ELISION
              .matcher(text)
              .results()
              .map(match -> match.group().strip())
              .filter(line -> !old.text().contains(line))
              .findFirst();
      if (elision.isPresent()) {
        throw new ToolException(
            "\""
                + elision.get()
                + "\" would take the place of real code. Send the whole file, or use edit_file.");
      }
    }
    edits.put(path, old.rewritten(text));
  }
}
