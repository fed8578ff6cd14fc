package dev.assay.command;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.projection.Page;
import dev.assay.session.Session;
import dev.assay.session.Update;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;

/** Turns screen-reader mode, the bell and ASCII on or off, and keeps the choice. */
final class AccessibilityCommand implements SlashCommand {
  private static final Map<String, Setting> SWITCHES =
      new TreeMap<>(
          Map.of(
              "screenReader", Setting.SCREEN_READER, "bell", Setting.BELL, "ascii", Setting.ASCII));

  @Override
  public String usage() {
    return "/accessibility [screenReader|bell|ascii on|off]";
  }

  @Override
  public String help() {
    return "Show or change how things are presented";
  }

  @Override
  public void run(Session session, String argument) throws IOException {
    if (!argument.isEmpty()) {
      String[] words = argument.split("\\s+", -1);
      Setting setting =
          SWITCHES.entrySet().stream()
              .filter(each ->
                  each.getKey().equalsIgnoreCase(words[0].replaceAll("[_-]", ""))
                      && words.length == 2
                      && words[1].matches("on|off"))
              .map(Map.Entry::getValue)
              .findFirst()
              .orElseThrow(() -> new UsageException("Usage: " + usage()));
      session.preferences().save(setting, String.valueOf(words[1].equals("on")));
      session.post(new Update.Reconfigured());
    }
    Settings settings = session.preferences().settings();
    session.tell(
        Page.note(
            "settings",
            SWITCHES.entrySet().stream()
                .map(each -> each.getKey() + (settings.isOn(each.getValue()) ? " on" : " off"))
                .collect(joining(", "))));
  }
}
