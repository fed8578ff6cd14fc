package dev.assay.tool;

import dev.assay.ledger.Event.PlanItem;
import dev.assay.ledger.Event.PlanWritten;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.PlanState;
import dev.assay.ledger.Provenance;
import dev.assay.model.ToolSpec;
import dev.assay.verify.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Records the model's plan. */
public final class TodoWrite implements Tool {
  private final Ledger ledger;

  public TodoWrite(Ledger ledger) {
    this.ledger = ledger;
  }

  @Override
  public ToolSpec spec() {
    ObjectNode status = Schema.text();
    Arrays.stream(PlanState.values()).map(Words::of).forEach(status.putArray("enum")::add);
    return new Schema()
        .required(
            "todos",
            Schema.listOf(
                new Schema().required("content", Schema.text()).required("status", status).node()))
        .of("todo_write", "Replace your plan.");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    List<PlanItem> items = new ArrayList<>();
    for (JsonNode node : arguments.list("todos")) {
      Arguments todo = new Arguments(node);
      PlanState state =
          Words.find(PlanState.class, todo.text("status", "pending"))
              .orElseThrow(
                  () -> new ToolException("A status is pending, in_progress or completed."));
      items.add(new PlanItem(todo.text("content"), state));
    }
    return new Prepared(() -> {
      ledger.append(Provenance.MODEL, new PlanWritten(items));
      return Result.of("The plan has " + Words.count(items.size(), "step") + ".");
    });
  }
}
