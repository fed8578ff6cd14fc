package dev.assay.ui;

import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.Theme;
import dev.assay.ui.keys.Keymap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How the person wants things shown, as far as their terminal allows. */
public record Look(
    Theme theme, Keymap keymap, Colours colours, boolean isAscii, boolean rings, boolean isSpoken) {
  /** How many colours there are to draw with. */
  public enum Colours {
    NONE,
    SIXTEEN,
    INDEXED,
    ALL
  }

  /** Throws if the theme or the keys are wrong. */
  public static Look of(Preferences preferences) {
    Settings settings = preferences.settings();
    Map<String, String> environment = preferences.environment();
    Colours colours =
        !settings.isOn(Setting.COLOR)
            ? Colours.NONE
            : environment.getOrDefault("COLORTERM", "").matches("truecolor|24bit")
                ? Colours.ALL
                : environment
                        .getOrDefault("TERM", "")
                        .matches(".*(256|direct|kitty|ghostty|alacritty|foot).*")
                    ? Colours.INDEXED
                    : Colours.SIXTEEN;
    Theme theme =
        Theme.named(settings.text(Setting.THEME), settings.theme(), preferences.folders());
    // Sixteen colours are whatever the terminal makes them, so no exact shade has a nearest one.
    boolean needsShades =
        colours == Colours.SIXTEEN
            && theme.colours().values().stream().anyMatch(colour -> colour.startsWith("#"));
    String locale =
        Stream.of("LC_ALL", "LC_CTYPE", "LANG")
            .map(name -> environment.getOrDefault(name, ""))
            .filter(value -> !value.isEmpty())
            .findFirst()
            .orElse("UTF-8");
    return new Look(
        needsShades ? Theme.named("default", List.of(), preferences.folders()) : theme,
        Keymap.named(
            settings
                .find(Setting.KEYMAP)
                .orElse(settings.isOn(Setting.SCREEN_READER) ? "screen-reader" : "default"),
            settings.keys(),
            preferences.folders()),
        colours,
        settings.isOn(Setting.ASCII) || !locale.matches("(?i).*utf-?8.*"),
        settings.isOn(Setting.BELL),
        appendsOnly(preferences));
  }

  /** Whether lines are only ever added, in place of a screen that is painted. */
  public static boolean appendsOnly(Preferences preferences) {
    Settings settings = preferences.settings();
    return settings.isOn(Setting.SCREEN_READER)
        || !settings.isOn(Setting.TUI)
        || preferences.environment().getOrDefault("TERM", "").equals("dumb");
  }
}
