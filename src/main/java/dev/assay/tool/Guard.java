package dev.assay.tool;

import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import java.util.Optional;

/**
 * A rule of the run, beside the person's permissions, that has a say in calls. Used by the agent
 * thread.
 */
public interface Guard {
  /** Why the tool is not offered at all. */
  default Optional<String> bars(Tool tool) {
    return Optional.empty();
  }

  /** Why a call that is ready may not run. It is asked before the person is. */
  default Optional<String> objection(Effect effect, ToolCalled call, Tool.Prepared prepared) {
    return Optional.empty();
  }

  /** Hears of a call that ran, once its result is on record. It must not throw. */
  default void after(ToolCalled call, ToolFinished done) {}
}
