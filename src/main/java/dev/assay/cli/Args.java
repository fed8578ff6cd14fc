package dev.assay.cli;

import dev.assay.command.Commands;
import dev.assay.config.Setting;
import dev.assay.config.UsageException;
import dev.assay.model.Lineup;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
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
  /** The settings that together say which model is reached, and where. */
  static final Set<Setting> OF_THE_MODEL =
      Set.of(
          Setting.MODEL,
          Setting.PROVIDER,
          Setting.LOCAL_ENDPOINT,
          Setting.BASE_URL,
          Setting.PROTOCOL,
          Setting.API_KEY_ENV);

  private static final Set<Flag> OF_THE_TERMS =
      Set.of(
          Flag.BASE,
          Flag.RESPEC,
          Flag.ALLOW_FLAGGED,
          Flag.ALLOWED_FILES,
          Flag.ACCEPT_KNOWN_FAILURES,
          Flag.PATCH);

  private static final List<Flag> KEPT =
      Stream.concat(OF_THE_TERMS.stream(), Stream.of(Flag.BENCHMARK_TRACE_DIR)).toList();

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
      Flag flag = Words.find(Flag.class, name).orElse(null);
      if (flag == null) {
        settings.put(Words.find(Setting.class, name.replaceFirst("^no_", "")).orElseThrow(), value);
        continue;
      }
      switch (flag) {
        case JSON -> settings.put(Setting.OUTPUT_FORMAT, "json");
        case MAX_TURNS -> settings.put(Setting.MAX_STEPS, value);
        default ->
            flags.merge(
                flag,
                value,
                (earlier, later) ->
                    flag.placeholder().equals("GLOBS") || flag == Flag.MODELS
                        ? earlier + "," + later
                        : later);
      }
    }
    return withOperands(line.getArgList(), flags, settings);
  }

  /** A slip in a command's name would otherwise be sent to the model as a task. */
  private static void refuseANearMiss(String word) {
    Stream.concat(
            Stream.of(Command.values()).filter(each -> each != Command.TASK).map(Words::of),
            Stream.of("--help", "--version"))
        .filter(name -> isNear(word, name.replace("--", "")))
        .findFirst()
        .ifPresent(name -> {
          throw new UsageException(
              "Did you mean assay "
                  + name
                  + "? For a task of that one word, give --prompt "
                  + word);
        });
  }

  /** The same first letter, and but for one the same letters. */
  private static boolean isNear(String word, String name) {
    if (!word.matches("[a-z]{3,}") || word.charAt(0) != name.charAt(0)) {
      return false;
    }
    List<Integer> unmatched = new ArrayList<>(name.chars().boxed().toList());
    word.chars().boxed().forEach(unmatched::remove);
    return name.length() - unmatched.size() >= Math.max(word.length(), name.length()) - 1;
  }

  private static Args withOperands(
      List<String> words, Map<Flag, String> flags, Map<Setting, String> settings) {
    Command command =
        words.stream()
            .limit(1)
            .flatMap(word -> Words.find(Command.class, word).stream())
            .findFirst()
            .orElse(Command.TASK);
    if (command == Command.TASK && words.size() == 1) {
      refuseANearMiss(words.getFirst());
    }
    List<String> operands =
        new ArrayList<>(command == Command.TASK ? words : words.subList(1, words.size()));
    if (command == Command.TASK
        && words.size() > 1
        && Commands.parse(words.getFirst()).isPresent()) {
      operands = new ArrayList<>(List.of(String.join(" ", words)));
    }
    Stream.of(Flag.PROMPT, Flag.GOAL)
        .filter(
            flag -> flags.containsKey(flag) && (flag != Flag.GOAL || command != Command.PARALLEL))
        .map(flags::get)
        .forEach(operands::add);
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

  /** What shapes a run, by the names of the flags, for it to be resumed with. */
  Map<String, String> options(Map<Setting, String> inForce, Optional<Lineup> lineup) {
    Map<String, String> options = new TreeMap<>();
    inForce.forEach((setting, value) -> {
      // The ledger has the mode.
      if (!setting.table().matches("interface|voice") && setting != Setting.MODE) {
        options.put(setting.flag(), value);
      }
    });
    lineup.ifPresent(used -> {
      used.route().forEach((setting, value) -> options.put(setting.flag(), value));
      options.put(Setting.MODEL.flag(), used.main().name());
    });
    KEPT.forEach(flag -> find(flag).ifPresent(value -> options.put(flag.flag(), value)));
    return options;
  }

  /**
   * These arguments, with the {@link #options} of an earlier run wherever neither they nor a
   * variable say otherwise.
   */
  Args under(Map<String, String> options, Host host) {
    Predicate<Setting> isGiven =
        setting ->
            settings.containsKey(setting)
                || !host.environment().getOrDefault(setting.variable(), "").isEmpty();
    // Another provider's key must not go to the earlier one's address.
    boolean changesModel = isGiven.test(Setting.MODEL) || isGiven.test(Setting.PROVIDER);
    Map<Setting, String> allSettings = new HashMap<>(settings);
    for (Setting setting : Setting.values()) {
      String value = options.get(setting.flag());
      if (value != null
          && !isGiven.test(setting)
          && !(changesModel
              && OF_THE_MODEL.contains(setting)
              && setting != Setting.LOCAL_ENDPOINT)) {
        allSettings.put(setting, value);
      }
    }
    Map<Flag, String> allFlags = new HashMap<>(flags);
    KEPT.forEach(flag ->
        Optional.ofNullable(options.get(flag.flag()))
            .ifPresent(value -> allFlags.putIfAbsent(flag, value)));
    return new Args(command, operand, allFlags, allSettings);
  }

  /** What a worker keeps of its parent's command line: the person's waivers and limits on files. */
  Args forWorker() {
    Map<Flag, String> kept = new HashMap<>(flags);
    kept.keySet().retainAll(OF_THE_TERMS);
    kept.remove(Flag.BASE);
    return new Args(Command.TASK, "", kept, Map.of());
  }

  /** A run may be resumed from another folder. */
  Args anchoredAt(Host host) {
    Map<Flag, String> anchored = new HashMap<>(flags);
    anchored.computeIfPresent(Flag.BENCHMARK_TRACE_DIR, (_, typed) -> host.path(typed).toString());
    return new Args(command, operand, anchored, settings);
  }

  boolean isSession() {
    return command == Command.TASK && operand.isEmpty() && !has(Flag.PROMPT) && !has(Flag.GOAL);
  }

  boolean has(Flag flag) {
    return flags.containsKey(flag);
  }

  Optional<String> find(Flag flag) {
    return Optional.ofNullable(flags.get(flag));
  }

  int count(Flag flag, int otherwise) {
    String value = flags.getOrDefault(flag, String.valueOf(otherwise));
    if (!value.matches("[1-9]\\d{0,3}")) {
      throw new UsageException(
          "--" + flag.flag() + " is \"" + value + "\"; accepted: a whole number from 1 to 9999");
    }
    return Integer.parseInt(value);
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
