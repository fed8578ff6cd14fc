package dev.assay.tool;

import dev.assay.context.memory.Memo;
import dev.assay.context.memory.Memory;
import dev.assay.model.ToolSpec;
import java.util.Optional;

/**
 * Keeps a memo. It is for this project alone, so that one repository cannot speak to the work on
 * another.
 */
public record Remember(Memory memory, String run) implements Tool {
  @Override
  public ToolSpec spec() {
    return new Schema()
        .optional("room", Schema.text("A broad topic"))
        .optional("drawer", Schema.text("A narrow one"))
        .optional("text", Schema.text())
        .optional("subject", Schema.text())
        .optional("relation", Schema.text())
        .optional("object", Schema.text())
        .of(
            "remember",
            "Keep for later runs a note (room, drawer, text) or a fact (subject, relation,"
                + " object).");
  }

  @Override
  public Effect effect() {
    return Effect.NONE;
  }

  @Override
  public String subject(Arguments arguments) throws ToolException {
    return memo(arguments).said();
  }

  private static Memo memo(Arguments arguments) throws ToolException {
    if (!arguments.text("relation", "").isEmpty()) {
      return new Memo.Fact(
          arguments.text("subject"), arguments.text("relation"), arguments.text("object"));
    } else if (arguments.text("room", "").strip().equals(Memo.LESSONS)) {
      throw new ToolException("That room is for what verified runs taught. Choose another.");
    }
    return new Memo.Note(
        arguments.text("room", "notes"),
        arguments.text("drawer", "general"),
        arguments.text("text"));
  }

  @Override
  public Prepared prepare(Arguments arguments) throws ToolException {
    Memo memo = memo(arguments);
    return new Prepared(() ->
        Result.of("Kept as " + memory.keep(Memory.Scope.PROJECT, memo, Optional.of(run)) + "."));
  }
}
