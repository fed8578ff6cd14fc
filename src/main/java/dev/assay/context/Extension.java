package dev.assay.context;

import static java.util.Objects.requireNonNullElse;

import dev.assay.config.Accepts;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A skill, a role or a command.
 *
 * @param origin where it is from: the project, the person, a plugin by its name, or Assay
 * @param file nothing if it is built in
 */
public record Extension(
    Kind kind, String name, String description, String origin, Sheet sheet, Optional<Path> file) {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\$(?:ARGUMENTS\\b|([1-9])(?![\\w]|[.,]\\d))");

  /** The kinds, each with the folder that holds it. */
  public enum Kind {
    SKILL(
        "skills",
        "plugin-authoring",
        "skill-writing",
        "flaky-tests",
        "regression-hunting",
        "upgrading-dependencies",
        "refactoring",
        "performance-work"),
    ROLE("agents", "explorer", "reviewer", "security", "tester", "architect"),
    COMMAND("commands", "explain", "draft-rules");

    private final String folder;

    @SuppressWarnings("ImmutableEnumChecker") // List.of cannot change.
    private final List<String> builtIn;

    Kind(String folder, String... builtIn) {
      this.folder = folder;
      this.builtIn = List.of(builtIn);
    }

    public String folder() {
      return folder;
    }

    List<String> builtIn() {
      return builtIn;
    }
  }

  static boolean isName(String name) {
    return name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]{0,63}");
  }

  /** Its name with its origin before it, which reaches it where another has the same name. */
  public String fullName() {
    return origin + ":" + name;
  }

  /**
   * Its text, with what was typed in place of {@code $ARGUMENTS}, and the words of that for $1 to
   * $9.
   */
  public String filled(String typed) {
    List<String> words =
        Pattern.compile("\"([^\"]*)\"|\\S+")
            .matcher(typed)
            .results()
            .map(word -> requireNonNullElse(word.group(1), word.group()))
            .toList();
    return PLACEHOLDER
        .matcher(sheet.body())
        .replaceAll(match -> {
          int number = match.group(1) == null ? 0 : Integer.parseInt(match.group(1));
          // A skill's text is full of shell, where $1 means something else.
          return Matcher.quoteReplacement(
              number == 0
                  ? typed
                  : kind == Kind.COMMAND && number <= words.size()
                      ? words.get(number - 1)
                      : match.group());
        });
  }

  /** What a task is told of it, as a role. */
  public String asRole() {
    return "Do that in this role:\n" + sheet.body();
  }

  /** The mode that it asks for, unless that allows more than the one in force. */
  public Optional<String> modeWithin(String inForce) {
    return mode()
        .filter(mode -> Mode.named(mode).writing().compareTo(Mode.named(inForce).writing()) >= 0);
  }

  /** A list of tools with none that writes asks for one that cannot. */
  private Optional<String> mode() {
    List<String> tools = sheet.list("tools");
    return Optional.of(sheet.field("mode"))
        .filter(Accepts.MODES::contains)
        .or(() ->
            Optional.of("research")
                .filter(_ ->
                    !tools.isEmpty()
                        && tools.stream()
                            .noneMatch(
                                tool -> tool.matches("(?i).*(write|edit|patch|bash|\\*).*"))));
  }
}
