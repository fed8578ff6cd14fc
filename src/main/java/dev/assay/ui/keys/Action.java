package dev.assay.ui.keys;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What a key can do. With a keymap these tables drive dispatch, the hint line, help and the docs.
 */
public sealed interface Action permits PaneAction, EditAction, GlobalAction {
  /** Its name in a keymap, in capitals. */
  String name();

  String help();

  /** A word or two for the hint line. */
  default String hint() {
    return word().replace('_', ' ');
  }

  default String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  static List<Action> all() {
    return Stream.<Action[]>of(PaneAction.values(), EditAction.values(), GlobalAction.values())
        .flatMap(Arrays::stream)
        .toList();
  }
}
