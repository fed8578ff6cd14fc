package dev.assay.tool;

import dev.assay.ledger.Event.FilesDeclared;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.model.ToolSpec;
import dev.assay.verify.Words;
import dev.assay.workspace.PathPolicy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Records which files the model means to change. */
public final class DeclareFiles implements Tool {
  private final Ledger ledger;
  private final PathPolicy policy;

  public DeclareFiles(Ledger ledger, PathPolicy policy) {
    this.ledger = ledger;
    this.policy = policy;
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("paths", Schema.listOf(Schema.text()))
        .of("declare_files", "Name the files that you mean to change. Call it again to add more.");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException, IOException {
    List<String> paths = new ArrayList<>();
    for (JsonNode path : arguments.list("paths")) {
      paths.add(policy.name(policy.resolve(path.asString(""))));
    }
    return new Prepared(() -> {
      ledger.append(Provenance.MODEL, new FilesDeclared(paths));
      return Result.of("Declared " + Words.count(paths.size(), "file") + ".");
    });
  }
}
