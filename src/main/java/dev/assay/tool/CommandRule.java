package dev.assay.tool;

import static java.util.stream.Collectors.joining;

import dev.assay.syntax.ShellLine;
import java.util.List;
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
        .anyMatch(
            run ->
                run.program().equals(program)
                    && words.stream().skip(1).allMatch(word -> has(run.arguments(), word)));
  }

  private static boolean has(List<String> arguments, String word) {
    String letters = arguments.stream().filter(SHORT_OPTIONS.asMatchPredicate()).collect(joining());
    return SHORT_OPTIONS.matcher(word).matches()
        ? word.chars().allMatch(letter -> letters.indexOf(letter) >= 0)
        : arguments.stream()
            .anyMatch(argument -> argument.equals(word) || argument.startsWith(word + "="));
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
