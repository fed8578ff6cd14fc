package dev.assay.command;

import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.model.ModelException;
import dev.assay.model.Models;
import dev.assay.projection.Page;
import dev.assay.session.Request;
import dev.assay.session.Session;
import java.io.IOException;
import java.util.Map;

/** Shows the model, changes it for the session, or sets one up for good. */
final class ModelCommand implements SlashCommand {
  @Override
  public String usage() {
    return "/model [PROVIDER:ID|setup]";
  }

  @Override
  public String help() {
    return "Show or change the model";
  }

  @Override
  public void run(Session session, String argument)
      throws IOException, ModelException, InterruptedException {
    Preferences preferences = session.preferences();
    if (argument.equals("setup")) {
      session.requireIdle();
      Setup.run(session);
      return;
    } else if (!argument.isEmpty()) {
      session.send(
          new Request.Configure(
              Setting.MODEL,
              new Models(
                      preferences.with(Map.of(Setting.MODEL, argument)), preferences.environment())
                  .open()
                  .name()));
    }
    session.tell(
        Page.note(
            "using",
            preferences.settings().find(Setting.MODEL).orElse("no model; /model setup finds one")));
  }
}
