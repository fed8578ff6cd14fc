package dev.assay.tool;

import dev.assay.ledger.Event.PersonWarned;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.model.ToolSpec;
import dev.assay.verify.Printable;

/** Tells the person of a plugin. Nothing is fetched: only they install one. */
public record ProposePlugin(Ledger ledger) implements Tool {
  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("source", Schema.text("A folder or a git address"))
        .required("why", Schema.text())
        .of("plugin_propose", "Suggest a plugin to the person. You cannot install one.");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("source") + ": " + arguments.text("why");
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    String source = Printable.line(arguments.text("source"));
    return new Prepared(() -> {
      ledger.append(
          Provenance.HARNESS,
          new PersonWarned(
              "the model proposes a plugin. Nothing was fetched; if you trust it: /plugins"
                  + " install "
                  + source));
      return Result.of("The person has been told. It is not installed.");
    });
  }
}
