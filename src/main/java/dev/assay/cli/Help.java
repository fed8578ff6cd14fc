package dev.assay.cli;

import dev.assay.config.Setting;

/** The text of {@code --help}, made from the tables of commands, flags, settings and exit codes. */
final class Help {
  private static final int LEFT = 32;

  private final StringBuilder text =
      new StringBuilder("Assay is a coding agent whose \"done\" is measured.\n");

  private Help() {}

  static String text() {
    Help help = new Help();
    help.heading("Commands");
    for (Command command : Command.values()) {
      help.line(command.usage(), command.help());
    }
    help.heading("Flags");
    for (Flag flag : Flag.values()) {
      help.line("--" + flag.flag() + " " + flag.placeholder(), flag.help());
    }
    help.heading("Settings; each also has an ASSAY_ variable and a key in assay.toml");
    for (Setting setting : Setting.values()) {
      help.line(
          flag(setting),
          setting.help() + (setting.fallback().isEmpty() ? "" : " (" + setting.fallback() + ")"));
    }
    help.heading("Exit codes");
    for (Exit exit : Exit.values()) {
      help.line(String.valueOf(exit.code()), exit.meaning());
    }
    return help.text.toString();
  }

  static String flag(Setting setting) {
    return setting.accepts().isSwitch()
        ? "--[no-]" + setting.flag()
        : "--" + setting.flag() + " " + setting.accepts().placeholder();
  }

  private void heading(String heading) {
    text.append('\n').append(heading).append('\n');
  }

  private void line(String left, String right) {
    text.append("  ")
        .append(left)
        .append(" ".repeat(Math.max(1, LEFT - left.length())))
        .append(right)
        .append('\n');
  }
}
