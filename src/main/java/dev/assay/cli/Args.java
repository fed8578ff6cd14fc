package dev.assay.cli;

import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/**
 * A parsed command line.
 *
 * @param operand the task or the bundle; empty if there is none
 */
record Args(
    Command command, String operand, Map<Flag, String> flags, Map<Setting, String> settings) {
  static Args parse(List<String> words) {
    CommandLine line;
    try {
      line =
          DefaultParser.builder()
              .setAllowPartialMatching(false)
              .setStripLeadingAndTrailingQuotes(false)
              .get()
              .parse(options(), words.toArray(String[]::new));
    } catch (MissingArgumentException e) {
      throw new UsageException("--" + e.getOption().getLongOpt() + " needs a value", e);
    } catch (ParseException e) {
      throw new UsageException(e.getMessage() + ". See assay --help", e);
    }
    Map<Flag, String> flags = new EnumMap<>(Flag.class);
    Map<Setting, String> settings = new EnumMap<>(Setting.class);
    for (Option option : line.getOptions()) {
      String name = option.getLongOpt().replace('-', '_');
      String value = option.hasArg() ? option.getValue() : String.valueOf(!name.startsWith("no_"));
      switch (Words.find(Flag.class, name).orElse(null)) {
        case JSON -> settings.put(Setting.OUTPUT_FORMAT, "json");
        case MAX_TURNS -> settings.put(Setting.MAX_STEPS, value);
        case Flag flag ->
            flags.merge(
                flag,
                value,
                (earlier, later) ->
                    flag.placeholder().equals("GLOBS") ? earlier + "," + later : later);
        case null ->
            settings.put(
                Words.find(Setting.class, name.replaceFirst("^no_", "")).orElseThrow(), value);
      }
    }
    return withOperands(line.getArgList(), flags, settings);
  }

  private static Args withOperands(
      List<String> words, Map<Flag, String> flags, Map<Setting, String> settings) {
    Command command =
        words.stream()
            .limit(1)
            .flatMap(word -> Words.find(Command.class, word).stream())
            .findFirst()
            .orElse(Command.TASK);
    List<String> operands =
        new ArrayList<>(command == Command.TASK ? words : words.subList(1, words.size()));
    Optional.ofNullable(flags.get(Flag.PROMPT)).ifPresent(operands::add);
    if (operands.size() > (command.takesOperand() ? 1 : 0)) {
      throw new UsageException(
          command == Command.TASK
              ? "\""
                  + operands.getFirst()
                  + "\" is no command, and a task is one argument: put it in quotes. See assay"
                  + " --help"
              : "Too many arguments. Usage: " + command.usage());
    }
    for (Flag flag : flags.keySet()) {
      if (!flag.suits(command)) {
        throw new UsageException(
            "--" + flag.flag() + " does not go with " + command.usage() + ". See assay --help");
      }
    }
    if (command != Command.AUDIT && "sarif".equals(settings.get(Setting.OUTPUT_FORMAT))) {
      throw new UsageException("Only assay audit prints SARIF");
    }
    return new Args(command, String.join("", operands), flags, settings);
  }

  private static Options options() {
    Options options = new Options();
    for (Flag flag : Flag.values()) {
      options.addOption(
          flag == Flag.HELP ? "h" : null, flag.flag(), !flag.placeholder().isEmpty(), "");
    }
    for (Setting setting : Setting.values()) {
      options.addOption(null, setting.flag(), !setting.accepts().isSwitch(), "");
      if (setting.accepts().isSwitch()) {
        options.addOption(null, "no-" + setting.flag(), false, "");
      }
    }
    return options;
  }

  boolean isSession() {
    return command == Command.TASK && operand.isEmpty() && !has(Flag.PROMPT);
  }

  boolean has(Flag flag) {
    return flags.containsKey(flag);
  }

  Optional<String> find(Flag flag) {
    return Optional.ofNullable(flags.get(flag));
  }

  /** The patterns of a flag. A comma inside braces belongs to its pattern. */
  List<String> globs(Flag flag) {
    List<String> globs =
        find(flag).stream()
            .flatMap(all -> Arrays.stream(all.split(",(?![^{]*})", -1)))
            .map(String::strip)
            .filter(glob -> !glob.isEmpty())
            .toList();
    Glob.checked(globs, "--" + flag.flag());
    return globs;
  }
}
