package dev.assay.verify;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Makes outside text safe to put on a terminal. Every front end passes its text through here. */
public final class Printable {
  private static final Pattern COLOUR = Pattern.compile("\u001b(?:\\[[0-9;]*m|\\(B)");

  private Printable() {}

  /** The text with line feeds kept, colour codes dropped and all other controls made visible. */
  public static String text(String outside) {
    String plain = withoutColour(outside);
    StringBuilder safe = new StringBuilder(plain.length());
    for (char c : plain.replace("\r\n", "\n").toCharArray()) {
      if (c == '\t') {
        safe.append("    ");
      } else if (c != '\n' && isControl(c)) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  public static String withoutColour(String text) {
    return text.indexOf('\u001b') < 0 ? text : COLOUR.matcher(text).replaceAll("");
  }

  /** As {@link #text}, on one line, so that it cannot pass for a line of the harness's own. */
  public static String line(String outside) {
    return text(outside).replace('\n', ' ');
  }

  /** Controls, and the separators and direction overrides that make text read as something else. */
  private static boolean isControl(char c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
