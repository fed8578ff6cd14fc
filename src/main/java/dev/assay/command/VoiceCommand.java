package dev.assay.command;

import dev.assay.config.Preferences;
import dev.assay.config.Setting;
import dev.assay.config.Settings;
import dev.assay.config.UsageException;
import dev.assay.projection.Page;
import dev.assay.projection.Row;
import dev.assay.session.Session;
import dev.assay.session.Update;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Turns speech and dictation on or off, sets them up, and tries them. */
final class VoiceCommand implements SlashCommand {
  private static final List<Setting> SETTINGS =
      Arrays.stream(Setting.values()).filter(setting -> setting.table().equals("voice")).toList();

  @Override
  public String usage() {
    return "/voice on|off|config [KEY VALUE]|test";
  }

  @Override
  public String help() {
    return "Speech and dictation";
  }

  @Override
  public void run(Session session, String argument) throws IOException {
    Preferences preferences = session.preferences();
    String[] words = argument.split("\\s+", 3);
    if (argument.equals("test")) {
      session.post(new Update.Wanted(Update.View.VOICE_TEST));
      return;
    } else if (argument.matches("on|off")) {
      preferences.save(Setting.VOICE, String.valueOf(argument.equals("on")));
    } else if (words.length == 3 && words[0].equals("config")) {
      preferences.save(
          SETTINGS.stream()
              .filter(setting -> setting.key().equals(words[1]))
              .findFirst()
              .orElseThrow(() ->
                  UsageException.unknown(
                      "Voice has no setting " + words[1],
                      SETTINGS.stream().map(Setting::key).toList())),
          words[2]);
    } else if (!argument.matches("|config")) {
      throw new UsageException("Usage: " + usage());
    }
    session.post(new Update.Reconfigured());
    Settings settings = preferences.settings();
    Stream<Row> each =
        SETTINGS.stream()
            .filter(_ -> words[0].equals("config"))
            .map(setting ->
                new Row(
                    "setting",
                    setting.key()
                        + " is "
                        + settings.find(setting).orElse("unset")
                        + ". "
                        + setting.help()));
    session.tell(
        new Page(
            "",
            Stream.concat(
                    Stream.of(new Row("voice", settings.isOn(Setting.VOICE) ? "on" : "off")), each)
                .toList()));
  }
}
