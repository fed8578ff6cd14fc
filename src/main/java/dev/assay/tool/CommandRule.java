package dev.assay.tool;

import static java.util.stream.Collectors.joining;

import dev.assay.syntax.ShellLine;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** An allow or deny rule: the words that a command starts with. */
record CommandRule(List<String> words) {
  private static final Pattern SHORT_OPTIONS = Pattern.compile("-[A-Za-z]+");

  static CommandRule of(String written) {
    return new CommandRule(List.of(written.strip().replaceFirst("[ :]\\*$", "").split("\\s+", -1)));
  }

  /** To allow, a rule has to match the very start. */
  boolean allows(ShellLine.Part part) {
    List<String> given = part.words();
    return given.size() >= words.size() && given.subList(0, words.size()).equals(words);
  }

  /**
   * To deny, it is enough that its program is run, behind any wrapper, with its other words
   * anywhere.
   */
  boolean denies(ShellLine.Part part) {
    String program = new ShellLine.Part(words, true).program();
    return part.spellings()
        .anyMatch(run ->
            run.program().equals(program)
                && words.stream().skip(1).allMatch(word -> has(run.arguments(), word))
                && hasItsVerb(run));
  }

  /** So that a rule against {@code git push} leaves {@code git stash push} alone. */
  private boolean hasItsVerb(ShellLine.Part run) {
    return !run.program().equals("git")
        || words.size() < 2
        || words.get(1).startsWith("-")
        || KnownCommands.fromGitsVerb(run).stream().limit(1).anyMatch(words.get(1)::equals);
  }

  /** Short options match in any order and case, and by the first letter of a long one. */
  private static boolean has(List<String> arguments, String word) {
    String letters =
        arguments.stream()
            .map(argument -> argument.replaceFirst("(?s)^-(-\\w).*", "$1"))
            .filter(SHORT_OPTIONS.asMatchPredicate())
            .collect(joining())
            .toLowerCase(Locale.ROOT);
    return SHORT_OPTIONS.matcher(word).matches()
        ? word.toLowerCase(Locale.ROOT).chars().allMatch(letter -> letters.indexOf(letter) >= 0)
        : arguments.stream()
            .anyMatch(argument -> argument.equals(word) || argument.startsWith(word + "="));
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
