package dev.assay.command;

import dev.assay.config.UsageException;
import dev.assay.model.ModelException;
import dev.assay.projection.Timeline;
import dev.assay.session.Job;
import dev.assay.session.Session;
import java.io.IOException;

/** Takes back the last task's changes, or with {@code redo} brings them back. */
record UndoCommand(boolean redo) implements SlashCommand {
  @Override
  public String usage() {
    return redo ? "/redo" : "/undo [all]";
  }

  @Override
  public String help() {
    return redo
        ? "Bring back what was last undone"
        : "Take back the last task's changes, and leave your own";
  }

  @Override
  public boolean concernsEarlierRuns(String argument) {
    return true;
  }

  @Override
  public void run(Session session, String argument) throws IOException, ModelException {
    if (!argument.matches(redo ? "" : "|all")) {
      throw new UsageException("Usage: " + usage());
    }
    session.requireIdle();
    Timeline timeline = new Timeline(session.runs());
    session.start(
        new Job.Restore(
            (name() + " " + argument).strip(),
            (redo ? timeline.redo() : timeline.undo(!argument.isEmpty()))
                .orElseThrow(() ->
                    new UsageException(
                        "There is nothing to " + name().substring(1) + " in this session"))));
  }
}
