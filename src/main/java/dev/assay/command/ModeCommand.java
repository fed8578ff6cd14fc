package dev.assay.command;

import dev.assay.config.Setting;
import dev.assay.context.Mode;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Request;
import dev.assay.session.Session;
import java.util.Optional;

/** Lists the modes, or changes to one for the session's next tasks. */
final class ModeCommand implements SlashCommand {
  @Override
  public String usage() {
    return "/mode [NAME]";
  }

  @Override
  public String help() {
    return "List the ways of working, or choose one";
  }

  @Override
  public Optional<Setting> sessionSetting() {
    return Optional.of(Setting.MODE);
  }

  @Override
  public void run(Session session, String argument) {
    if (argument.isEmpty()) {
      String current = session.preferences().settings().text(Setting.MODE);
      session.tell(
          new Page(
              "modes",
              Mode.all().stream()
                  .map(mode ->
                      new Row(
                          mode.name(),
                          mode.help() + (mode.name().equals(current) ? " (in use)" : "")))
                  .toList()));
    } else {
      Mode mode = Mode.named(argument);
      session.send(new Request.Configure(Setting.MODE, mode.name()));
      session.tell(Page.note("mode", mode.name() + ", from the next task on. " + mode.help()));
    }
  }
}
