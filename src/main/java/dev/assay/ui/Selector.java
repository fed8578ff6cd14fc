package dev.assay.ui;

import dev.assay.command.Commands;
import dev.assay.projection.Row;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An open list of what could go into the draft. What is typed narrows it.
 *
 * @param number the digits of a choice, where choices are read out by number
 */
public record Selector(Kind kind, int index, String number) {
  private static final Pattern COMMAND = Pattern.compile("/[\\w:-]*");

  private static final int MOST_CHOICES = 200;

  /** What it lists. */
  public enum Kind {
    COMMANDS,
    FILES,
    HISTORY
  }

  Selector(Kind kind) {
    this(kind, 0, "");
  }

  /** The list that a draft calls for by itself. */
  static Optional<Selector> calledFor(Draft draft) {
    return COMMAND.matcher(draft.text()).matches()
        ? Optional.of(new Selector(Kind.COMMANDS))
        : Optional.of(new Selector(Kind.FILES))
            .filter(_ ->
                draft.caret() > draft.tokenStart()
                    && draft.text().startsWith("@", draft.tokenStart()));
  }

  /** Each choice as the label of a row, best first. */
  List<Row> choices(Draft draft, Scene scene) {
    String typed =
        (kind == Kind.FILES
                ? draft.text().substring(draft.tokenStart(), draft.caret())
                : draft.text())
            .replaceFirst("^[/@]", "")
            .toLowerCase(Locale.ROOT);
    Stream<Row> all =
        switch (kind) {
          case COMMANDS -> Commands.listed(scene.feed().commands()).stream();
          case FILES -> scene.feed().files().stream().map(path -> new Row(path, ""));
          case HISTORY ->
              scene.history().get().reversed().stream().distinct().map(text -> new Row(text, ""));
        };
    return all.filter(choice -> choice.label().toLowerCase(Locale.ROOT).contains(typed))
        .sorted(
            Comparator.<Row, Boolean>comparing(
                    choice -> !choice.label().equalsIgnoreCase("/" + typed))
                .thenComparing(choice ->
                    kind != Kind.HISTORY
                        && !choice
                            .label()
                            .regionMatches(
                                true,
                                choice.label().lastIndexOf('/') + 1,
                                typed,
                                0,
                                typed.length())))
        .limit(MOST_CHOICES)
        .toList();
  }

  Draft filled(Draft draft, String choice) {
    return switch (kind) {
      case COMMANDS -> draft.replacedBy(choice + " ");
      case FILES ->
          draft.spliced(
              draft.tokenStart(),
              draft.caret(),
              "@" + (choice.contains(" ") ? "\"" + choice + "\"" : choice) + " ");
      case HISTORY -> draft.replacedBy(choice);
    };
  }
}
