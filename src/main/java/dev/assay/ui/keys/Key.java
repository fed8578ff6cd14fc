package dev.assay.ui.keys;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A key press, or a paste.
 *
 * @param name the character itself, or a name such as {@code enter} or {@code ctrl+c}
 * @param text what it would type
 */
public record Key(String name, String text) {
  private static final Pattern MODIFIERS = Pattern.compile("^(ctrl\\+)?(alt\\+)?(shift\\+)?(?=.)");
  private static final Pattern FUNCTION_KEY = Pattern.compile("f([1-9]|1[0-2])");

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
    String bare = MODIFIERS.matcher(name).replaceFirst("");
    return bare.length() == 1 || NAMED.contains(bare) || FUNCTION_KEY.matcher(bare).matches();
  }

  public boolean is(String other) {
    return name.equals(other);
  }
}
