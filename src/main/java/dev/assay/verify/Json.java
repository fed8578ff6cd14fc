package dev.assay.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A strict JSON reader, written out because the verifier may use nothing but the JDK.
 *
 * <p>Values are {@link Map}, {@link List}, {@link String}, {@link BigDecimal} and {@link Boolean}.
 * Evidence leaves an absent value out, so {@code null} is refused, as is a repeated key.
 */
final class Json {
  private static final int MAX_DEPTH = 64;
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,30})(\\.\\d{1,30})?");

  private final String text;
  private int at;

  Json(String text, int at) {
    this.text = text;
    this.at = at;
  }

  static Object parse(byte[] bytes) {
    Json json = new Json(new String(bytes, UTF_8), 0);
    Object value = json.value(0);
    json.skipSpace();
    if (json.at < json.text.length()) {
      throw json.expected("the end");
    }
    return value;
  }

  int position() {
    return at;
  }

  Object value(int depth) {
    if (depth > MAX_DEPTH) {
      throw expected("no more than " + MAX_DEPTH + " levels");
    } else if (take("\"")) {
      return restOfString();
    } else if (take("{")) {
      return restOfObject(depth + 1);
    } else if (take("[")) {
      return restOfArray(depth + 1);
    } else if (take("true")) {
      return true;
    } else if (take("false")) {
      return false;
    }
    Matcher number = NUMBER.matcher(text).region(at, text.length());
    if (!number.lookingAt()) {
      throw expected("a value");
    }
    at = number.end();
    return new BigDecimal(number.group());
  }

  private Map<String, Object> restOfObject(int depth) {
    Map<String, Object> members = new LinkedHashMap<>();
    while (!take("}")) {
      if (!members.isEmpty()) {
        require(",");
      }
      require("\"");
      String key = restOfString();
      require(":");
      if (members.put(key, value(depth)) != null) {
        throw expected("each key once");
      }
    }
    return members;
  }

  private List<Object> restOfArray(int depth) {
    List<Object> items = new ArrayList<>();
    while (!take("]")) {
      if (!items.isEmpty()) {
        require(",");
      }
      items.add(value(depth));
    }
    return items;
  }

  private String restOfString() {
    StringBuilder string = new StringBuilder();
    int plainFrom = at;
    for (char c = next(); c != '"'; c = next()) {
      if (c == '\\') {
        string.append(text, plainFrom, at - 1).append(escaped());
        plainFrom = at;
      } else if (c < ' ') {
        throw expected("an escape in place of a control character");
      }
    }
    return string.isEmpty()
        ? text.substring(plainFrom, at - 1)
        : string.append(text, plainFrom, at - 1).toString();
  }

  private char escaped() {
    char c = next();
    int simple = "\"\\/bfnrt".indexOf(c);
    if (simple >= 0) {
      return "\"\\/\b\f\n\r\t".charAt(simple);
    }
    String digits = c == 'u' ? new String(new char[] {next(), next(), next(), next()}) : "?";
    if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw expected("an escape sequence");
    }
    return (char) HexFormat.fromHexDigits(digits);
  }

  private char next() {
    if (at == text.length()) {
      throw expected("a closing quote");
    }
    return text.charAt(at++);
  }

  private boolean take(String token) {
    skipSpace();
    boolean found = text.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }

  private void require(String token) {
    if (!take(token)) {
      throw expected(token);
    }
  }

  private void skipSpace() {
    while (at < text.length() && isSpace(text.charAt(at))) {
      at++;
    }
  }

  static boolean isSpace(char c) {
    return " \t\r\n".indexOf(c) >= 0;
  }

  private DamageException expected(String what) {
    return new DamageException("expected " + what + " at character " + (at + 1));
  }
}
