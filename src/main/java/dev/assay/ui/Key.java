package dev.assay.ui;

import java.util.List;

/**
 * A key press.
 *
 * @param name the character itself, or a name such as {@code enter} or {@code ctrl+c}
 */
public record Key(String name) {
  static final List<String> NAMED =
      List.of(
          "enter",
          "tab",
          "shift+tab",
          "escape",
          "backspace",
          "delete",
          "up",
          "down",
          "left",
          "right",
          "pageup",
          "pagedown",
          "home",
          "end");

  static boolean isName(String name) {
    return name.length() == 1
        || NAMED.contains(name)
        || name.matches("(ctrl|alt)\\+[a-z]|f([1-9]|1[0-2])");
  }

  boolean isCharacter() {
    return name.length() == 1;
  }

  boolean is(String other) {
    return name.equals(other);
  }
}
