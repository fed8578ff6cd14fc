package dev.assay.cli;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.exec.Programs;
import dev.assay.ui.Desktop;
import dev.assay.ui.FrontEnd;
import dev.assay.ui.JsonLines;
import dev.assay.ui.Keymap;
import dev.assay.ui.PlainLines;
import dev.assay.ui.screen.FullScreen;
import dev.assay.ui.screen.Tty;

/** Chooses the front end that the settings and the terminal call for. */
final class FrontEnds {
  private final Host host;
  private final Settings settings;

  FrontEnds(Host host, Settings settings) {
    this.host = host;
    this.settings = settings;
  }

  /** Whether somebody can be asked a question. */
  boolean isAttended() {
    return !isJson() && host.isTerminal().getAsBoolean();
  }

  boolean hasScreen() {
    return settings.isOn(Setting.TUI)
        && isAttended()
        && !host.environment().getOrDefault("TERM", "").equals("dumb");
  }

  FrontEnd best() {
    if (!hasScreen()) {
      return lines();
    }
    Programs programs = new Programs(host.environment());
    return new FullScreen(
        () -> new Tty(programs),
        new Keymap(settings.keys()),
        settings.isOn(Setting.COLOR),
        new Desktop(programs),
        new PlainLines(host.out(), host.in()));
  }

  FrontEnd lines() {
    return isJson() ? new JsonLines(host.out()) : new PlainLines(host.out(), host.in());
  }

  private boolean isJson() {
    return settings.text(Setting.OUTPUT_FORMAT).equals("json");
  }
}
