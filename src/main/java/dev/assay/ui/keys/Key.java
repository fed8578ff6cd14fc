package dev.assay.ui.keys;

import java.util.List;

/**
 * A key press, or a paste.
 *
 * @param name the character itself, or a name such as {@code enter} or {@code ctrl+c}
 * @param text what it would type
 */
public record Key(String name, String text) {
  /** Text that the terminal marked as pasted. */
  public static final String PASTE = "paste";

  /** Several lines that came at once with no such mark. */
  public static final String BURST = "burst";

  /** A paste that was too long to take. */
  public static final String OVERFLOW = "overflow";

  public static final List<String> NAMED =
      List.of(
          "enter",
          "tab",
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

  public Key(String name) {
    this(name, name.codePointCount(0, name.length()) == 1 ? name : "");
  }

  static boolean isName(String name) {
    String bare = name.replaceFirst("^(ctrl\\+)?(alt\\+)?(shift\\+)?(?=.)", "");
    return bare.length() == 1 || NAMED.contains(bare) || bare.matches("f([1-9]|1[0-2])");
  }

  public boolean is(String other) {
    return name.equals(other);
  }
}
