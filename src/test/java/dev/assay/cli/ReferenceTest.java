package dev.assay.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.command.Commands;
import dev.assay.config.Folders;
import dev.assay.config.Setting;
import dev.assay.context.Profile;
import dev.assay.ledger.Codec;
import dev.assay.ledger.Event;
import dev.assay.signal.Signal;
import dev.assay.ui.keys.Action;
import dev.assay.ui.keys.EditAction;
import dev.assay.ui.keys.GlobalAction;
import dev.assay.ui.keys.Keymap;
import dev.assay.ui.keys.PaneAction;
import dev.assay.verify.Words;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.util.NamingStrategyImpls;

/**
 * Keeps {@code docs/reference.md} true. Run it with {@code -Dassay.write} to write the page anew.
 */
class ReferenceTest {
  private static final Path PAGE = Path.of("docs/reference.md");

  private final StringBuilder page = new StringBuilder("# Reference\n");

  @Test
  void theReferenceIsWhatTheTablesSay() throws IOException {
    table(
        "Commands",
        "",
        "Command | What it does",
        Arrays.stream(Command.values())
            .map(command -> List.of(code(command.usage()), command.help())));
    table(
        "Flags",
        "",
        "Flag | Meaning",
        Arrays.stream(Flag.values())
            .map(
                flag -> List.of(code("--" + flag.flag() + " " + flag.placeholder()), flag.help())));
    table(
        "Settings",
        """
        A flag beats a variable, which beats the project's `assay.toml`, which beats the user's. The
        variable for `--max-steps` is `ASSAY_MAX_STEPS`. A project cannot set the keys marked *, and needs your trust for those marked †.

        """,
        "Flag | Key | Default | Meaning",
        Arrays.stream(Setting.values())
            .map(setting ->
                List.of(
                    code(Help.flag(setting)),
                    code((setting.table().isEmpty() ? "" : setting.table() + ".") + setting.key())
                        + (setting.personOnly() ? " *" : setting.needsTrust() ? " †" : ""),
                    setting.fallback(),
                    setting.help())));
    Keymap keymap = Keymap.named("default", List.of(), new Folders(PAGE, PAGE, PAGE));
    table(
        "Slash commands",
        "",
        "Command | What it does",
        Commands.ALL.stream().map(command -> List.of(code(command.usage()), command.help())));
    for (Map.Entry<String, Action[]> group :
        List.<Map.Entry<String, Action[]>>of(
            Map.entry("Keys in a pane", PaneAction.values()),
            Map.entry("Keys while typing", EditAction.values()),
            Map.entry("Keys anywhere", GlobalAction.values()))) {
      table(
          group.getKey(),
          "",
          "Keys | Action | What it does",
          Arrays.stream(group.getValue())
              .map(action ->
                  List.of(
                      keymap.keysOf(action).stream().map(ReferenceTest::code).collect(joining(" ")),
                      code(action.word()),
                      action.help())));
    }
    table(
        "Benchmark profiles",
        "",
        "Profile | For | Evidence that it expects",
        Profile.all().stream()
            .map(profile ->
                List.of(
                    code(profile.name()),
                    profile.help(),
                    profile.evidence().stream()
                        .map(Profile.Evidence::said)
                        .collect(joining("; ")))));
    table(
        "Signals",
        "",
        "Signal | Category | Weight | Raised when",
        Arrays.stream(Signal.Category.values())
            .flatMap(category ->
                Signal.of(category).stream()
                    .map(signal ->
                        List.of(
                            code(signal.name()),
                            Words.of(category),
                            String.valueOf(signal.weight()),
                            signal.meaning()))));
    ledgerRecords();
    table(
        "Exit codes",
        "",
        "Code | When",
        Arrays.stream(Exit.values())
            .map(exit -> List.of(String.valueOf(exit.code()), exit.meaning())));
    if (System.getProperty("assay.write") != null) {
      Files.writeString(PAGE, page);
    }
    assertThat(PAGE).as("run ReferenceTest with -Dassay.write").hasContent(page.toString());
  }

  private void ledgerRecords() {
    List<Class<?>> kinds = List.of(Event.class.getPermittedSubclasses());
    Map<String, Class<?>> parts = new TreeMap<>();
    kinds.forEach(kind -> gatherParts(kind, parts));
    table(
        "Ledger records",
        """
        The fields of each kind's data. A field is text unless a type follows it. `?` marks one that may
        be absent, and `[]` a list. [The bundle format](bundle-format.md) has the rules that read them.

        """,
        "Kind | Fields",
        kinds.stream()
            .map(kind -> List.of(code(Codec.kindOf(kind.asSubclass(Event.class))), shape(kind)))
            .sorted(Comparator.comparing(List::getFirst)));
    table(
        "Types in ledger records",
        "",
        "Type | Fields or values",
        parts.entrySet().stream().map(part -> List.of(part.getKey(), shape(part.getValue()))));
  }

  private static void gatherParts(Class<?> record, Map<String, Class<?>> parts) {
    for (RecordComponent component : record.getRecordComponents()) {
      Class<?> type = itemType(component);
      if ((type.isRecord() || type.isEnum())
          && parts.put(typeName(type), type) == null
          && type.isRecord()) {
        gatherParts(type, parts);
      }
    }
  }

  private static String shape(Class<?> type) {
    return type.isEnum()
        ? Stream.of(type.getEnumConstants())
            .map(constant -> code(Words.of((Enum<?>) constant)))
            .collect(joining(", ", "One of ", ""))
        : Stream.of(type.getRecordComponents()).map(ReferenceTest::field).collect(joining(", "));
  }

  private static String field(RecordComponent component) {
    return (code(
                NamingStrategyImpls.SNAKE_CASE.translate(component.getName())
                    + (component.getType() == List.class ? "[]" : "")
                    + (component.getAnnotatedType().isAnnotationPresent(Nullable.class) ? "?" : ""))
            + " "
            + typeName(itemType(component)))
        .strip();
  }

  private static Class<?> itemType(RecordComponent component) {
    return component.getGenericType() instanceof ParameterizedType list
        ? (Class<?>) list.getActualTypeArguments()[0]
        : component.getType();
  }

  private static String typeName(Class<?> type) {
    if (type.isRecord() || type.isEnum()) {
      return type.getSimpleName();
    }
    return type == String.class ? "" : type == boolean.class ? "boolean" : "number";
  }

  private void table(String title, String lead, String head, Stream<List<String>> rows) {
    page.append("\n## ")
        .append(title)
        .append("\n\n")
        .append(lead)
        .append("| ")
        .append(head)
        .append(" |\n| ")
        .append(head.replaceAll("\\w[\\w ]*\\w", "---"))
        .append(" |\n");
    rows.forEach(row ->
        page.append(
            row.stream()
                .map(cell -> cell.replace("|", "\\|"))
                .collect(joining(" | ", "| ", " |\n"))));
  }

  private static String code(String text) {
    return "`" + text.strip() + "`";
  }
}
