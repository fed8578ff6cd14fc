package dev.assay.command;

import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.projection.Page;
import dev.assay.session.Request;
import dev.assay.session.Session;
import java.util.Optional;

/** Shows a setting, or changes it for the session's next tasks. */
record Choice(Setting setting, String help) implements SlashCommand {
  @Override
  public String usage() {
    return "/" + setting.key() + " [" + setting.accepts().placeholder() + "]";
  }

  @Override
  public Optional<Setting> sessionSetting() {
    return Optional.of(setting);
  }

  @Override
  public void run(Session session, String argument) {
    if (!argument.isEmpty() && !setting.accepts().test().test(argument)) {
      throw new UsageException("Usage: " + usage());
    }
    if (!argument.isEmpty()) {
      session.send(new Request.Configure(setting, argument));
    }
    session.tell(
        Page.note(
            setting.key(),
            session.preferences().settings().text(setting)
                + (argument.isEmpty()
                    ? "; accepted: " + setting.accepts().description()
                    : ", from the next task on")));
  }
}
