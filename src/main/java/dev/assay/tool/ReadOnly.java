package dev.assay.tool;

import dev.assay.ledger.Event.ToolCalled;
import java.util.Optional;

/** Keeps the promise of a mode that cannot write. */
public record ReadOnly(String mode) implements Guard {
  @Override
  public Optional<String> bars(Tool tool) {
    return Optional.of(
            mode
                + " mode cannot change files. Say what you would change; only the person can leave"
                + " the mode")
        .filter(_ -> tool.effect() == Effect.WRITE || tool.effect() == Effect.OUTSIDE);
  }

  @Override
  public Optional<String> objection(Effect effect, ToolCalled call, Tool.Prepared prepared) {
    return Optional.of(
            mode
                + " mode runs only commands that are known to do nothing but read, such as cat,"
                + " grep, find, git log and git diff, with no redirect")
        .filter(_ -> effect == Effect.SHELL && !KnownCommands.onlyReads(call.subject()));
  }
}
