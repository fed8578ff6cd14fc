package dev.assay.cli;

import dev.assay.config.Folders;
import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.exec.Programs;
import dev.assay.ui.FrontEnd;
import dev.assay.ui.Interactive;
import dev.assay.ui.JsonLines;
import dev.assay.ui.Look;
import dev.assay.ui.PlainLines;
import dev.assay.ui.Recall;
import dev.assay.ui.Ruler;
import dev.assay.ui.Spoken;
import dev.assay.ui.screen.FullScreen;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Chooses the front end that the settings and the terminal call for. */
final class FrontEnds {
  private final Host host;
  private final Preferences preferences;

  FrontEnds(Host host, Preferences preferences) {
    this.host = host;
    this.preferences = preferences;
    Settings settings = preferences.settings();
    // A mistake in them is one off a terminal too, but reading the built-in ones there is wasted
    // time.
    if (settings.find(Setting.KEYMAP).isPresent()
        || !settings.text(Setting.THEME).equals("default")
        || Stream.concat(settings.keys().stream(), settings.theme().stream())
            .anyMatch(table -> !table.keys().isEmpty())) {
      Look.of(preferences);
    }
  }

  /** Whether somebody can be asked a question. */
  boolean isAttended() {
    return !isJson() && host.terminal().get().isPresent();
  }

  boolean hasScreen() {
    return isAttended() && !Look.appendsOnly(preferences);
  }

  FrontEnd best() {
    return hasScreen() || (isAttended() && preferences.settings().isOn(Setting.SCREEN_READER))
        ? interactive(new Recall())
        : lines();
  }

  FrontEnd forSession(Project project) {
    Path histories = project.folders().ensure("history");
    return interactive(
        new Recall(
            () -> histories.resolve(Folders.nameFor(project.root())),
            text -> project.scrubber().scrub(text)));
  }

  private FrontEnd interactive(Recall recall) {
    return new Interactive(
        host.terminal().get().orElseThrow(),
        preferences,
        new Programs(host.environment()),
        recall,
        host.screen(),
        new Ruler(FullScreen::isWide),
        new PlainLines(host.out(), host.in(), preferences.settings().isOn(Setting.SCREEN_READER)));
  }

  FrontEnd lines() {
    if (isJson()) {
      return new JsonLines(host.out());
    }
    boolean spoken = preferences.settings().isOn(Setting.SCREEN_READER);
    if (spoken) {
      host.out().println(Spoken.CONFIRMATION);
    }
    return new PlainLines(host.out(), host.in(), spoken);
  }

  private boolean isJson() {
    return preferences.settings().text(Setting.OUTPUT_FORMAT).equals("json");
  }
}
