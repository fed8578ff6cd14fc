package dev.assay.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses the predicate of a claim.
 *
 * <pre>
 * any        = all { "||" all }
 * all        = one { "&amp;&amp;" one }
 * one        = "!" one | "(" any ")" | operand [ operator operand ]
 * operand    = field | JSON string | number | "true" | "false"
 * operator   = "==" | "!=" | "&lt;=" | "&gt;=" | "&lt;" | "&gt;" | "contains"
 * </pre>
 */
final class ConditionParser {
  private static final int MAX_LENGTH = 1000;
  private static final int MAX_DEPTH = 32;
  private static final List<String> OPERATORS =
      List.of("==", "!=", "<=", ">=", "<", ">", "contains");
  private static final Pattern FIELD = Pattern.compile("(?!(?:true|false)\\b)[A-Za-z_][\\w.]*");

  private final String text;
  private int at;

  private ConditionParser(String text) {
    this.text = text;
  }

  static Condition parse(String text) {
    ConditionParser parser = new ConditionParser(text);
    if (text.length() > MAX_LENGTH) {
      throw parser.expected("at most " + MAX_LENGTH + " characters");
    }
    Condition condition = parser.any(0);
    parser.skipSpace();
    if (parser.at < parser.text.length()) {
      throw parser.expected("&&, || or one of " + String.join(" ", OPERATORS));
    }
    return condition;
  }

  private Condition any(int depth) {
    List<Condition> parts = new ArrayList<>();
    do {
      parts.add(all(depth));
    } while (take("||"));
    return record -> outcomes(parts, record).contains(true);
  }

  private Condition all(int depth) {
    List<Condition> parts = new ArrayList<>();
    do {
      parts.add(one(depth));
    } while (take("&&"));
    return record -> !outcomes(parts, record).contains(false);
  }

  private static List<Boolean> outcomes(List<Condition> parts, Fields record) {
    return parts.stream().map(part -> part.holds(record)).toList();
  }

  private Condition one(int depth) {
    if (depth > MAX_DEPTH) {
      throw expected("at most " + MAX_DEPTH + " levels");
    } else if (take("!")) {
      Condition negated = one(depth + 1);
      return record -> !negated.holds(record);
    } else if (take("(")) {
      Condition inner = any(depth + 1);
      if (!take(")")) {
        throw expected(")");
      }
      return inner;
    }
    Condition.Operand left = operand();
    for (String operator : OPERATORS) {
      if (take(operator)) {
        return new Condition.Comparison(left, operator, operand());
      }
    }
    return new Condition.Comparison(left, "==", new Condition.Literal(true));
  }

  private Condition.Operand operand() {
    skipSpace();
    Matcher field = FIELD.matcher(text).region(at, text.length());
    if (field.lookingAt()) {
      at = field.end();
      return new Condition.Field(field.group());
    }
    Json json = new Json(text, at);
    try {
      Object value = json.value(0);
      at = json.position();
      return new Condition.Literal(value);
    } catch (DamageException e) {
      throw expected("a field, a number, true, false or text in double quotes");
    }
  }

  private boolean take(String token) {
    skipSpace();
    boolean found = text.startsWith(token, at);
    at += found ? token.length() : 0;
    return found;
  }

  private void skipSpace() {
    while (at < text.length() && Json.isSpace(text.charAt(at))) {
      at++;
    }
  }

  private ClaimRefusal expected(String what) {
    return new ClaimRefusal(
        ClaimOutcome.UNPARSEABLE, "expected " + what + " at character " + (at + 1));
  }
}
