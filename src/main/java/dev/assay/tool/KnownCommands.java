package dev.assay.tool;

import static java.util.stream.Collectors.joining;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.syntax.ShellLine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What is known of common commands: which only read, and which need the person whatever the rules
 * say.
 */
final class KnownCommands {
  private static final Table TABLE = Resources.toml(KnownCommands.class, "commands.toml");
  private static final Set<String> GIT_OPTIONS_WITH_A_VALUE =
      Set.of("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env");
  private static final Pattern DISCARDS =
      Pattern.compile(
          "(?s)restore(?! --staged( [^-]\\S*)*$).*|checkout(?! -b"
              + " \\S+$|-index).*|checkout-index.*|reset.* --(ha|me|k).*|clean(?!.*"
              + " (-\\w*n|--dry-run)).*|switch.* (-f|--force|--discard).*|stash (drop|clear).*|rm.*"
              + " (-\\w*f|--force).*|read-tree.* -u.*");
  private static final Pattern SKIPS_HOOKS =
      Pattern.compile("(?s)\\S+.* --no-veri\\S*( .*)?|commit( \\S+)*? -[asqve]*n\\w*( .*)?");
  private static final Set<String> HOOK_SWITCHES =
      Set.of("HUSKY", "SKIP", "LEFTHOOK", "HUSKY_SKIP_HOOKS", "OVERCOMMIT_DISABLE");

  private KnownCommands() {}

  static boolean isHarmless(String variable) {
    return variable.matches(TABLE.text("harmless_variables"));
  }

  /** Whether all of a command line is known to do nothing but read. */
  static boolean onlyReads(String command) {
    ShellLine line = ShellLine.parse(command);
    return line.clarity() == ShellLine.Clarity.PLAIN
        && line.variables().stream().allMatch(KnownCommands::isHarmless)
        && line.parts().stream().allMatch(KnownCommands::onlyReads);
  }

  static boolean onlyReads(ShellLine.Part part) {
    List<String> words = new ArrayList<>(part.words());
    while (words.getFirst().equals("git")
        && words.size() > 2
        && words.get(1).matches("--no-pager|-C")) {
      words.subList(1, words.get(1).equals("-C") ? 3 : 2).clear();
    }
    Table guarded = TABLE.table("guarded");
    for (int named = 1; named <= Math.min(2, words.size()); named++) {
      String name = String.join(" ", words.subList(0, named));
      if (guarded.has(name) && !words.getFirst().contains(" ")) {
        return part.isLiteral() && suits(guarded.table(name), words.subList(named, words.size()));
      }
    }
    return TABLE.texts("plain").contains(words.getFirst());
  }

  private static boolean suits(Table guard, List<String> arguments) {
    return guard.optionalText("only").map(String.join(" ", arguments)::matches).orElse(true)
        && guard.optionalText("unless").stream()
            .noneMatch(
                pattern -> arguments.stream().anyMatch(word -> word.matches("(?s)" + pattern)));
  }

  /** Whether it has git throw away work that was never committed. */
  static boolean discardsWork(ShellLine line) {
    return gitCommands(line).anyMatch(DISCARDS.asMatchPredicate());
  }

  static boolean skipsHooks(ShellLine line) {
    List<ShellLine.Part> parts = line.parts().stream().flatMap(ShellLine.Part::spellings).toList();
    boolean switchedOff =
        !Collections.disjoint(line.variables(), HOOK_SWITCHES)
            || parts.stream()
                .flatMap(part -> part.words().stream())
                .anyMatch(word ->
                    HOOK_SWITCHES.contains(word.replaceFirst("(?s)=.*", "")) && word.contains("="));
    return gitCommands(line)
            .anyMatch(git ->
                SKIPS_HOOKS.matcher(git).matches()
                    || (switchedOff && git.matches("(?s)(commit|push|merge).*")))
        || parts.stream()
            .map(part -> part.program() + " " + String.join(" ", part.arguments()))
            .anyMatch(words ->
                words.matches(
                    "(?si)git .*core\\.hookspath[= ].*|(pre-commit|husky|lefthook)"
                        + " uninstall.*"));
  }

  /** Each git command from its verb on. A word with a space in it is a message, and is left out. */
  private static Stream<String> gitCommands(ShellLine line) {
    return line.parts().stream()
        .flatMap(ShellLine.Part::spellings)
        .filter(part -> part.program().equals("git"))
        .map(part ->
            fromGitsVerb(part).stream()
                .map(word -> word.matches("\\S*") ? word : "_")
                .collect(joining(" ")));
  }

  static List<String> fromGitsVerb(ShellLine.Part git) {
    List<String> words = git.arguments();
    int verb = 0;
    while (verb < words.size() && words.get(verb).startsWith("-")) {
      verb += GIT_OPTIONS_WITH_A_VALUE.contains(words.get(verb)) ? 2 : 1;
    }
    return words.subList(Math.min(verb, words.size()), words.size());
  }

  /**
   * Whether a word stands only where it is printed or looked up, and no file of that name is
   * opened.
   */
  static boolean onlyMentions(String command, String word) {
    ToLongFunction<String> times =
        text -> Pattern.compile(Pattern.quote(word)).matcher(text).results().count();
    long harmless =
        ShellLine.parse(command).parts().stream()
            .filter(part ->
                part.program().matches("echo|printf|ls|test")
                    || (part.program().equals("git")
                        && String.join(" ", fromGitsVerb(part))
                            .matches("(?s)(commit -a?m|check-ignore|rm --cached) .*")))
            .flatMap(part -> part.arguments().stream())
            .mapToLong(times)
            .sum();
    return harmless > 0 && harmless == times.applyAsLong(command);
  }
}
