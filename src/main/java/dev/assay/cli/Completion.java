package dev.assay.cli;

import static java.util.stream.Collectors.joining;

import dev.assay.command.Commands;
import dev.assay.command.SlashCommand;
import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.verify.Words;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Scripts that complete commands, flags and slash commands in a shell, made from the registries.
 */
final class Completion {
  private Completion() {}

  static String script(String shell) {
    String words =
        Stream.of(
                Arrays.stream(Command.values())
                    .filter(command -> command != Command.TASK)
                    .map(Words::of),
                Arrays.stream(Flag.values()).map(flag -> "--" + flag.flag()),
                Arrays.stream(Setting.values())
                    .flatMap(
                        setting ->
                            setting.accepts().isSwitch()
                                ? Stream.of("--" + setting.flag(), "--no-" + setting.flag())
                                : Stream.of("--" + setting.flag())),
                Commands.ALL.stream().map(SlashCommand::name))
            .flatMap(each -> each)
            .collect(joining(" "));
    return switch (shell) {
      case "bash" -> "complete -o default -W '" + words + "' assay\n";
      case "zsh" -> "_assay() { compadd -- " + words + "; _files; }\ncompdef _assay assay\n";
      case "fish" -> "complete -c assay -a '" + words + "'\n";
      default ->
          throw UsageException.unknown(
              "There is no completion for " + shell, List.of("bash", "zsh", "fish"));
    };
  }
}
