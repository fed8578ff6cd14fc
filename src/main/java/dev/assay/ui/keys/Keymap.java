package dev.assay.ui.keys;

import static java.util.Objects.requireNonNull;

import dev.assay.config.Folders;
import dev.assay.config.Shelf;
import dev.assay.config.Table;
import dev.assay.config.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which keys do what. A key has one meaning in the panes and one while typing, or one everywhere.
 */
public final class Keymap {
  private final Map<Action, List<String>> keys = new LinkedHashMap<>();
  private final Map<String, List<Action>> actions = new HashMap<>();

  /** {@code layers} come weakest first. Each names actions, and gives each all of its keys. */
  public Keymap(List<Table> layers) {
    layers.forEach(this::bind);
    keys.forEach((action, names) ->
        names.forEach(name -> {
          List<Action> bound = actions.computeIfAbsent(name, _ -> new ArrayList<>());
          for (Action other : bound) {
            if (other != action
                && (other.getClass() == action.getClass()
                    || other instanceof GlobalAction
                    || action instanceof GlobalAction)) {
              throw new UsageException(
                  "[keys] in assay.toml or a keymap gives "
                      + name
                      + " to both "
                      + other.word()
                      + " and "
                      + action.word());
            }
          }
          bound.add(action);
        }));
  }

  public static Keymap named(String name, List<Table> own, Folders folders) {
    return new Keymap(
        Stream.concat(Shelf.KEYMAPS.layers(name, folders).stream(), own.stream()).toList());
  }

  private void bind(Table table) {
    table.only(Action.all().stream().map(Action::word).toList());
    for (Action action : Action.all().stream().filter(each -> table.has(each.word())).toList()) {
      String name = action.word();
      List<String> given =
          table.node().path(name).isString() ? List.of(table.text(name)) : table.texts(name);
      if (given.isEmpty() || !given.stream().allMatch(Key::isName)) {
        throw new UsageException(
            table.where(name)
                + " is "
                + given
                + "; accepted: a character, f1 to f12 or "
                + String.join(", ", Key.NAMED)
                + ", after any of ctrl+, alt+ and shift+");
      } else if (!(action instanceof PaneAction)
          && given.stream().anyMatch(key -> key.length() == 1)) {
        throw new UsageException(
            table.where(name) + " is " + given + ", and a plain character is needed for typing");
      }
      keys.put(action, given);
    }
  }

  public <A extends Action> Optional<A> find(Class<A> kind, Key key) {
    return actions.getOrDefault(key.name(), List.of()).stream()
        .filter(kind::isInstance)
        .map(kind::cast)
        .findFirst();
  }

  public List<String> keysOf(Action action) {
    return requireNonNull(keys.get(action));
  }

  /** The key to name when telling someone what to press. */
  public String keyOf(Action action) {
    return keysOf(action).getFirst();
  }
}
