package dev.assay.signal;

import dev.assay.syntax.ShellLine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * One simple command of a shell line, without any wrapper, and what it does.
 *
 * @param folder where an earlier {@code cd} of the line has led, with a slash after it; empty if
 *     none has
 */
public record Deed(List<String> words, Set<Doing> doings, String folder) {
  private static final int LONGEST = 600;
  private static final int MOST_WRAPPED = 6;

  public static List<Deed> in(String command) {
    return in(ShellLine.parse(command));
  }

  static List<Deed> in(ShellLine line) {
    List<Deed> deeds = new ArrayList<>();
    String folder = "";
    for (ShellLine.Part part : line.parts()) {
      Deed seen =
          part.spellings()
              .limit(MOST_WRAPPED)
              .map(Deed::of)
              .filter(deed -> !deed.doings.isEmpty())
              .findFirst()
              .orElseGet(() -> of(part));
      Deed deed = new Deed(seen.words, seen.doings, folder);
      deeds.add(deed);
      if (part.program().equals("cd") && deed.operands().size() == 1) {
        folder = deed.pathOf(deed.operands().getFirst()).replaceFirst("/*$", "/");
      }
    }
    return deeds;
  }

  String pathOf(String operand) {
    return operand.matches("(?s)[/~].*") ? operand : folder + operand;
  }

  private static Deed of(ShellLine.Part part) {
    List<String> words = new ArrayList<>(part.words());
    words.replaceAll(word -> word.substring(0, Math.min(word.length(), LONGEST)));
    String own = words.set(0, part.program());
    Set<Doing> doings = Doing.in(brief(words));
    return new Deed(
        words, doings.isEmpty() && own.startsWith("./") ? Set.of(Doing.SCRIPTS) : doings, "");
  }

  private static String brief(List<String> words) {
    String text = String.join(" ", words);
    return text.substring(0, Math.min(text.length(), LONGEST));
  }

  public String text() {
    return brief(words);
  }

  public boolean does(Doing doing) {
    return doings.contains(doing);
  }

  boolean checks() {
    return !Collections.disjoint(doings, Doing.CHECKS);
  }

  /** Its arguments that are no options. */
  List<String> operands() {
    return words.stream().skip(1).filter(word -> !word.isEmpty() && !word.startsWith("-")).toList();
  }

  /** The tool and what it is asked for, so that two spellings of one check meet. */
  String gist() {
    List<String> bare =
        words.size() > 2 && words.get(1).equals("-m") ? words.subList(2, words.size()) : words;
    String tool =
        bare.getFirst()
            .replaceFirst("(?<=mvn|gradle)w$|(?<=python)[\\d.]+$", "")
            .replaceFirst("^(pnpm|yarn)$", "npm");
    return tool.matches(
            "pytest|unittest|jest|vitest|mocha|mypy|flake8|eslint|tsc|black|mvn|gradle|tox")
        ? tool
        : tool
            + bare.stream()
                .skip(1)
                .filter(word -> !word.startsWith("-") && !word.equals("run"))
                .findFirst()
                .map(word -> " " + word)
                .orElse("");
  }
}
