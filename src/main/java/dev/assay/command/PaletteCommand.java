package dev.assay.command;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.Shelf;
import dev.assay.config.Theme;
import dev.assay.projection.Page;
import dev.assay.session.Session;
import dev.assay.session.Update;
import java.io.IOException;

/** Changes the theme, and keeps the choice. */
final class PaletteCommand implements SlashCommand {
  @Override
  public String usage() {
    return "/palette NAME";
  }

  @Override
  public String help() {
    return "Change the theme";
  }

  @Override
  public void run(Session session, String argument) throws IOException {
    Preferences preferences = session.preferences();
    if (!argument.isEmpty()) {
      Theme.named(argument, preferences.settings().theme(), preferences.folders());
      preferences.save(Setting.THEME, argument);
      session.post(new Update.Reconfigured());
    }
    session.tell(argument.isEmpty() ? list(preferences) : Page.note("theme", argument));
  }

  static Page list(Preferences preferences) {
    String current = preferences.settings().text(Setting.THEME);
    return Page.note(
        "themes",
        Shelf.THEMES.names(preferences.folders()).stream()
            .map(name -> name.equals(current) ? name + " (in use)" : name)
            .collect(joining(", ")));
  }
}
