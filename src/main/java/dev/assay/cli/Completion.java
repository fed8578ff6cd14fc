package dev.assay.cli;

import static java.util.stream.Collectors.joining;

import dev.assay.bench.Adapters;
import dev.assay.command.Commands;
import dev.assay.config.Accepts;
import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.exec.Shell;
import dev.assay.verify.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Scripts that complete commands, flags and their values in a shell, made from the registries. */
final class Completion {
  /**
   * A command or a flag. {@code operand} is the placeholder of what follows it, if anything does.
   */
  private record Word(String text, String operand, String help) {
    boolean isFlag() {
      return text.startsWith("--");
    }

    /** The values that may follow, with spaces between; empty where any may. */
    String choices() {
      if (text.equals("--" + Setting.MODE.flag())) {
        return String.join(" ", Accepts.MODES);
      } else if (text.equals(Words.of(Command.ADAPTER))) {
        return String.join(" ", Adapters.NAMES);
      }
      String listed = operand.replace("[:FILE]", "");
      return listed.matches("[a-z]+(\\|[a-z]+)+") ? listed.replace('|', ' ') : "";
    }
  }

  private Completion() {}

  static String script(String shell) {
    return switch (shell) {
      case "bash" -> bash();
      case "zsh" -> zsh();
      case "fish" -> words().map(Completion::fish).collect(joining());
      default ->
          throw UsageException.unknown(
              "There is no completion for " + shell, List.of("bash", "zsh", "fish"));
    };
  }

  private static Stream<Word> words() {
    return Stream.of(
            Arrays.stream(Command.values())
                .filter(command -> command != Command.TASK)
                .map(command -> new Word(Words.of(command), command.operand(), command.help())),
            Commands.ALL.stream().map(command -> new Word(command.name(), "", command.help())),
            Arrays.stream(Flag.values())
                .map(flag -> new Word("--" + flag.flag(), flag.placeholder(), flag.help())),
            Arrays.stream(Setting.values())
                .map(setting ->
                    new Word(
                        "--" + setting.flag(), setting.accepts().placeholder(), setting.help())),
            Arrays.stream(Setting.values())
                .filter(setting -> setting.accepts().isSwitch())
                .map(setting ->
                    new Word("--no-" + setting.flag(), "", "Turn --" + setting.flag() + " off")))
        .flatMap(each -> each);
  }

  private static String bash() {
    return """
    _assay() {
      local words
      case $3 in
    %s    *) if [[ $2 == -* ]]; then words='%s'; elif ((COMP_CWORD == 1)); then words='%s'; fi ;;
      esac
      COMPREPLY=($(compgen -W "$words" -- "$2"))
    }
    complete -o default -F _assay assay
    """
        .formatted(
            cases("words='%s'"),
            words().filter(Word::isFlag).map(Word::text).collect(joining(" ")),
            words().filter(word -> !word.isFlag()).map(Word::text).collect(joining(" ")));
  }

  /** It serves both as a file on {@code fpath} and when it is sourced. */
  private static String zsh() {
    return """
    #compdef assay
    _assay() {
      local -a flags=(%s)
      local -a actions=(%s)
      case $words[CURRENT-1] in
    %s    *) if [[ $PREFIX == -* ]]; then _describe flag flags; elif ((CURRENT == 2)); then _describe command actions; else _files; fi ;;
      esac
    }
    if [[ $funcstack[1] == _assay ]]; then _assay; else compdef _assay assay; fi
    """
        .formatted(described(true), described(false), cases("compadd %s"));
  }

  private static String described(boolean flags) {
    return words()
        .filter(word -> word.isFlag() == flags)
        .map(word -> "\n    " + Shell.quote(word.text() + ":" + word.help()))
        .collect(joining());
  }

  private static String cases(String offer) {
    return words()
        .filter(word -> !word.choices().isEmpty())
        .map(word -> "    " + word.text() + ") " + offer.replace("%s", word.choices()) + " ;;\n")
        .collect(joining());
  }

  private static String fish(Word word) {
    String offer = "-xa '" + word.choices() + "'";
    String help = " -d " + Shell.quote(word.help()) + "\n";
    if (word.isFlag()) {
      String value = word.operand().isEmpty() ? "" : word.choices().isEmpty() ? " -r" : " " + offer;
      return "complete -c assay -l " + word.text().substring(2) + value + help;
    }
    return "complete -c assay -n __fish_use_subcommand -fa "
        + word.text()
        + help
        + (word.choices().isEmpty()
            ? ""
            : "complete -c assay -n '__fish_seen_subcommand_from "
                + word.text()
                + "' "
                + offer
                + "\n");
  }
}
