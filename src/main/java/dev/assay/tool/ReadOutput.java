package dev.assay.tool;

import dev.assay.ledger.Event.GateFinished;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Records;
import dev.assay.model.ToolSpec;
import dev.assay.verify.Chain;

/** Pages through a result that was too long to be sent whole, or that compaction has taken away. */
public final class ReadOutput implements Tool {
  private static final int PAGE = 20_000;

  private final Chain chain;

  public ReadOutput(Chain chain) {
    this.chain = chain;
  }

  @Override
  public ToolSpec spec() {
    return new Schema()
        .required("record", Schema.number("From the head of a tool result"))
        .optional("offset", Schema.number("Characters to skip"))
        .optional("limit", Schema.number("Characters"))
        .of("read_output", "Read more of an earlier result.");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return "of record " + arguments.number("record");
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    String output = outputOf(arguments.number("record"));
    int from = Math.clamp(arguments.number("offset", 0), 0, output.length());
    int to = Math.min(output.length(), from + Math.clamp(arguments.number("limit", PAGE), 1, PAGE));
    return new Prepared(() ->
        Result.of(
            output.substring(from, to)
                + (to < output.length()
                    ? "\n[of " + output.length() + " characters; read on with offset " + to + "]"
                    : "\n[the end]")));
  }

  private String outputOf(int record) throws ToolException {
    return switch (record >= 1 && record <= chain.size()
        ? new Records(chain).get(record).event()
        : null) {
      case ToolFinished done -> done.output();
      case GateFinished gate -> gate.output();
      case null, default ->
          throw new ToolException("Record " + record + " is no result of a tool or a gate.");
    };
  }
}
