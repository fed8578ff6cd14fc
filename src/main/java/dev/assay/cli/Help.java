package dev.assay.cli;

import dev.assay.config.Resources;
import dev.assay.config.Setting;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** What {@code --help} and the man page say, made from the tables of the command line. */
final class Help {
  static final String TAGLINE = "a coding agent whose \"done\" is measured";
  private static final int LEFT = 32;

  /** Something to type, or an exit code, and what it means. */
  record Term(String name, String meaning) {}

  /** {@code note} holds for all of its terms, and may be empty. */
  record Section(String title, String note, List<Term> terms) {
    <T> Section(String title, String note, T[] rows, Function<T, Term> term) {
      this(title, note, Arrays.stream(rows).map(term).toList());
    }
  }

  private Help() {}

  static List<Section> sections() {
    return List.of(
        new Section(
            "Commands", "", Command.values(), command -> new Term(command.usage(), command.help())),
        new Section(
            "Flags",
            "",
            Flag.values(),
            flag -> new Term(("--" + flag.flag() + " " + flag.placeholder()).strip(), flag.help())),
        new Section(
            "Settings",
            "Each also has an ASSAY_ variable and a key in assay.toml.",
            Setting.values(),
            setting ->
                new Term(
                    flag(setting),
                    setting.help()
                        + (setting.fallback().isEmpty() ? "" : " (" + setting.fallback() + ")"))),
        new Section(
            "Exit codes",
            "",
            Exit.values(),
            exit -> new Term(String.valueOf(exit.code()), exit.meaning())));
  }

  static String text() {
    StringBuilder text = new StringBuilder("Assay is " + TAGLINE + ".\n");
    for (Section section : sections()) {
      text.append('\n')
          .append(section.title())
          .append(section.note().isEmpty() ? "" : ". " + section.note())
          .append('\n');
      for (Term term : section.terms()) {
        text.append("  ")
            .append(term.name())
            .append(" ".repeat(Math.max(1, LEFT - term.name().length())))
            .append(term.meaning())
            .append('\n');
      }
    }
    return text.toString();
  }

  static String version() {
    return "assay " + Resources.version() + "\n";
  }

  static String flag(Setting setting) {
    return setting.accepts().isSwitch()
        ? "--[no-]" + setting.flag()
        : "--" + setting.flag() + " " + setting.accepts().placeholder();
  }
}
