package dev.assay.command;

import dev.assay.config.UsageException;
import dev.assay.model.ModelException;
import dev.assay.session.Job;
import dev.assay.session.Session;
import java.io.IOException;
import java.util.Optional;

/** Does one task test first. */
final class TddCommand implements SlashCommand {
  @Override
  public String usage() {
    return "/tdd TASK";
  }

  @Override
  public String help() {
    return "Do one task test first";
  }

  @Override
  public void run(Session session, String argument) throws IOException, ModelException {
    if (argument.isEmpty()) {
      throw new UsageException("Usage: " + usage() + ". For every task from now on: /mode tdd");
    }
    session.start(new Job.Errand(argument, Optional.of("tdd"), ""));
  }
}
