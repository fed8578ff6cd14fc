package dev.assay.ui;

import static java.util.Objects.requireNonNull;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import dev.assay.verify.Words;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which keys do what: the default keymap, with the person's {@code [keys]} over it. */
public final class Keymap {
  private final Map<Action, List<String>> keys = new EnumMap<>(Action.class);
  private final Map<String, Action> actions = new HashMap<>();

  /** {@code overrides} come weakest first. Each names actions, and gives each all of its keys. */
  public Keymap(List<Table> overrides) {
    bind(Resources.toml(Keymap.class, "/keymaps/default.toml"));
    overrides.forEach(this::bind);
    keys.forEach(
        (action, names) ->
            names.forEach(
                name -> {
                  Action other = actions.put(name, action);
                  if (other != null && other != action) {
                    throw new UsageException(
                        "[keys] gives "
                            + name
                            + " to both "
                            + Words.of(other)
                            + " and "
                            + Words.of(action));
                  }
                }));
  }

  private void bind(Table table) {
    for (String name : table.only(Arrays.stream(Action.values()).map(Words::of).toList()).keys()) {
      List<String> given =
          table.node().path(name).isTextual() ? List.of(table.text(name)) : table.texts(name);
      if (given.isEmpty() || !given.stream().allMatch(Key::isName)) {
        throw new UsageException(
            table.where(name)
                + " is "
                + given
                + "; accepted: a character, ctrl+LETTER, alt+LETTER, f1 to f12, "
                + String.join(", ", Key.NAMED));
      }
      keys.put(Words.find(Action.class, name).orElseThrow(), given);
    }
  }

  Optional<Action> actionOf(Key key) {
    return Optional.ofNullable(actions.get(key.name()));
  }

  public List<String> keysOf(Action action) {
    return requireNonNull(keys.get(action));
  }
}
