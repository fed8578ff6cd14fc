package dev.assay.tool;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ClaimJudged;
import dev.assay.ledger.Ledger;
import dev.assay.model.ToolSpec;
import dev.assay.projection.Narration;
import dev.assay.verify.ClaimRule;

/** Has the harness evaluate a predicate over a record. */
public final class Claim implements Tool {
  private final Ledger ledger;

  public Claim(Ledger ledger) {
    this.ledger = ledger;
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("record", Schema.number("From the head of a tool result"))
        .required("kind", Schema.text("tool.finished or gate.finished"))
        .required("predicate", Schema.text("Such as exit_code == 0 && output contains \"ok\""))
        .of(
            "claim",
            "Have the harness check a fact about a record. Operators: == != < <= > >= contains &&"
                + " || !");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return "about record " + arguments.number("record");
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    int record = arguments.number("record");
    String kind = arguments.text("kind");
    String predicate = arguments.text("predicate");
    return new Prepared(() -> {
      Entry entry =
          ledger.derive(chain -> {
            ClaimRule.Ruling ruling =
                ClaimRule.judge(chain, chain.size() + 1, record, kind, predicate);
            return new ClaimJudged(record, kind, predicate, ruling.outcome(), ruling.finding());
          });
      return Result.of(Narration.of(entry).text());
    });
  }
}
