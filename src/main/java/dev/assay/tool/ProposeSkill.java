package dev.assay.tool;

import dev.assay.context.SkillDrafts;
import dev.assay.ledger.Event.PersonWarned;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.model.ToolSpec;

/** Leaves a skill for the person to approve or decline. */
public record ProposeSkill(SkillDrafts drafts, Ledger ledger) implements Tool {
  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("name", Schema.text())
        .required("description", Schema.text("When to use it"))
        .required("instructions", Schema.text())
        .of(
            "skill_propose",
            "Offer a reusable procedure for this project. It is not used unless the person approves"
                + " it.");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return arguments.text("name");
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    String name = subject(arguments);
    return new Prepared(() -> {
      drafts.propose(name, arguments.text("description"), arguments.text("instructions"));
      ledger.append(
          Provenance.HARNESS,
          new PersonWarned("the model proposes a skill, " + name + "; /evolve shows it to you"));
      return Result.of("It awaits the person.");
    });
  }
}
