package dev.assay.command;

import dev.assay.config.UsageException;
import dev.assay.ledger.Records;
import dev.assay.projection.Page;
import dev.assay.session.Session;
import java.io.IOException;

/** Gives the session a name to resume it by. */
final class SaveCommand implements SlashCommand {
  @Override
  public String usage() {
    return "/save NAME";
  }

  @Override
  public String help() {
    return "Name this session, and keep it for good";
  }

  @Override
  public boolean concernsEarlierRuns(String argument) {
    return true;
  }

  @Override
  public void run(Session session, String argument) throws IOException {
    if (argument.isEmpty()) {
      throw new UsageException("Usage: " + usage());
    }
    Records run =
        session
            .running()
            .or(() -> session.conversation().stream().reduce((_, later) -> later))
            .orElseThrow(
                () -> new UsageException("Nothing has been done yet, so there is nothing to save"));
    session.store().save(argument, run.start().session());
    session.tell(Page.note("saved", "to go on with it later: assay resume " + argument));
  }
}
