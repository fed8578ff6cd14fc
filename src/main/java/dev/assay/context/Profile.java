package dev.assay.context;

import static java.util.stream.Collectors.toSet;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.ledger.Event.ProfileChosen;
import dev.assay.ledger.Records;
import dev.assay.verify.Words;
import dev.assay.workspace.Glob;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How one kind of benchmark is to be worked, from {@code profiles.toml}, which explains the fields.
 */
public record Profile(
    String name,
    String help,
    String method,
    Set<Trait> traits,
    List<Evidence> evidence,
    List<String> answers,
    String clue) {
  /** The mode that a profile's runs are in. */
  public static final String MODE = "benchmark";

  private static final Table ALL = Resources.toml(Profile.class, "profiles.toml");

  /** What sets a benchmark's tasks apart. */
  public enum Trait {
    REPAIR,
    LONG,
    PROACTIVE,
    NO_EDITS,
    RESEARCH
  }

  /** Something that a finished run should show: a kind of command, or else a line with a label. */
  public record Evidence(String what, String command, String line) {
    public String said() {
      return line.isEmpty() ? what : what + " in a \"" + line + ":\" line";
    }
  }

  public static List<Profile> all() {
    return ALL.table("profiles").keys().stream().map(Profile::read).toList();
  }

  /** Case, dashes and underscores do not matter. */
  public static Optional<Profile> find(String name) {
    return ALL.table("profiles").keys().stream()
        .filter(each -> bare(each).equals(bare(name)))
        .findFirst()
        .map(Profile::read);
  }

  private static String bare(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[_-]", "");
  }

  public static Profile named(String name) {
    return find(name)
        .orElseThrow(() ->
            UsageException.unknown("There is no profile " + name, ALL.table("profiles").keys()));
  }

  public static Profile generic() {
    return read("generic");
  }

  /** That of a run, which is the generic one unless it names another that is known. */
  public static Profile of(Records run) {
    return run.last(ProfileChosen.class)
        .flatMap(chosen -> find(chosen.profile()))
        .orElseGet(Profile::generic);
  }

  /** The first whose clue is in the text. */
  public static Profile fitting(String text) {
    return all().stream()
        .filter(each ->
            !each.clue.isEmpty() && Pattern.compile("(?i)" + each.clue).matcher(text).find())
        .findFirst()
        .orElseGet(Profile::generic);
  }

  private static Profile read(String name) {
    Table own = ALL.table("profiles").table(name);
    return new Profile(
        name,
        own.text("help"),
        ALL.table("methods").text(own.text("like")).strip() + " " + own.text("method"),
        own.texts("traits").stream()
            .map(word -> Words.find(Trait.class, word).orElseThrow())
            .collect(toSet()),
        own.tables("evidence").stream()
            .map(each ->
                new Evidence(
                    each.text("what"),
                    each.optionalText("command").orElse(""),
                    each.optionalText("line").orElse("")))
            .toList(),
        own.texts("answers"),
        own.optionalText("clue").orElse(""));
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** The files that may hold the answer. One that the task names is the model's to use. */
  public Predicate<String> answersTo(String task) {
    Glob glob =
        Glob.of(
            Stream.concat(ALL.table("common").texts("answers").stream(), answers.stream())
                .toList());
    return path -> glob.matches(path) && !Demands.asksFor(task, path);
  }

  /** The files with which a benchmark grades. */
  public static Glob verifiers() {
    return Glob.of(ALL.table("common").texts("verifiers"));
  }

  /** The files that a grader writes. */
  public static Glob results() {
    return Glob.of(ALL.table("common").texts("results"));
  }
}
