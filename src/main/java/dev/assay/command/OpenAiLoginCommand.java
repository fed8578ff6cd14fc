package dev.assay.command;

import dev.assay.config.Preferences;
import dev.assay.config.UsageException;
import dev.assay.model.CodexLogin;
import dev.assay.model.Model;
import dev.assay.model.ModelException;
import dev.assay.model.Models;
import dev.assay.projection.Page;
import dev.assay.session.Session;
import java.io.IOException;
import java.util.Optional;

/** Shows the Codex CLI's sign-in, or tries it with one short request. */
final class OpenAiLoginCommand implements SlashCommand {
  @Override
  public String usage() {
    return "/openai-login status|smoke";
  }

  @Override
  public String help() {
    return "Check the Codex CLI's sign-in, which codex: models use";
  }

  @Override
  public void run(Session session, String argument) throws IOException, ModelException {
    if (!argument.matches("|status|smoke")) {
      throw new UsageException("Usage: " + usage());
    }
    Preferences preferences = session.preferences();
    session.tell(
        Page.note(
            "codex", new CodexLogin(preferences.environment(), preferences.folders()).status()));
    if (argument.equals("smoke")) {
      Models models = session.workshop().models();
      Model model =
          models.provider().equals(Optional.of("codex")) ? models.open() : models.best("codex");
      Setup.tryOut(model);
      session.tell(Page.note("codex", model.name() + " answers"));
    }
  }
}
