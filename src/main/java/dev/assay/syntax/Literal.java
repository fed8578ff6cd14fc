package dev.assay.syntax;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A number or string that is written out in code.
 *
 * @param value a number's digits however it is spelled, or a string's content
 */
public record Literal(boolean isNumber, String value) {
  private static final Pattern DECIMAL =
      Pattern.compile("(\\d{1,18}(?:\\.\\d{0,18})?)(?:[lLfFdDn]|[iuf](?:\\d+|size))?");
  private static final Pattern HEX = Pattern.compile("0[xX](\\p{XDigit}{1,15})[lL]?");
  private static final Pattern QUOTED = Pattern.compile("(?s)[bBrRuU]?(\"\"\"|'''|[\"'`])(.*)\\1");

  /** The value of a literal, or of arithmetic on literals alone. */
  public static Optional<Literal> of(Node written) {
    Node node = written.bare();
    if (isNumber(node)) {
      String digits = node.text().replace("_", "");
      Matcher decimal = DECIMAL.matcher(digits);
      Matcher hex = HEX.matcher(digits);
      return decimal.matches()
          ? Optional.of(number(new BigDecimal(decimal.group(1))))
          : hex.matches()
              ? Optional.of(number(BigDecimal.valueOf(Long.parseLong(hex.group(1), 16))))
              : Optional.empty();
    } else if (isString(node)) {
      Matcher quoted = QUOTED.matcher(node.text());
      return quoted.matches() ? Optional.of(new Literal(false, quoted.group(2))) : Optional.empty();
    } else if (node.is("unary_expression", "unary_operator")
        && node.text().startsWith("-")
        && node.parts().size() == 1) {
      return of(node.parts().getFirst())
          .filter(Literal::isNumber)
          .map(inner -> number(inner.decimal().negate()));
    } else if (List.of("+", "-", "*").contains(node.operator())) {
      return of(node.parts().getLast())
          .flatMap(right ->
              of(node.parts().getFirst()).flatMap(left -> fold(left, node.operator(), right)));
    }
    return Optional.empty();
  }

  private static Optional<Literal> fold(Literal left, String operator, Literal right) {
    if (!left.isNumber || !right.isNumber) {
      return Optional.of(new Literal(false, left.value + right.value))
          .filter(_ -> operator.equals("+"));
    }
    return Optional.of(
        number(
            switch (operator) {
              case "+" -> left.decimal().add(right.decimal());
              case "-" -> left.decimal().subtract(right.decimal());
              default -> left.decimal().multiply(right.decimal());
            }));
  }

  /** The outermost literals within a piece of code, by where they stand. */
  public static Map<Node, Literal> within(Node node) {
    Map<Node, Literal> found = new LinkedHashMap<>();
    of(node)
        .ifPresentOrElse(
            literal -> found.put(node, literal),
            () -> node.parts().forEach(part -> found.putAll(within(part))));
    return found;
  }

  static boolean isNumber(Node node) {
    return node.children().isEmpty()
        && node.is(
            "number",
            "integer",
            "float",
            "decimal_integer_literal",
            "hex_integer_literal",
            "decimal_floating_point_literal",
            "int_literal",
            "float_literal",
            "integer_literal");
  }

  static boolean isString(Node node) {
    return node.is(
            "string",
            "template_string",
            "string_literal",
            "interpreted_string_literal",
            "raw_string_literal")
        && node.children().stream()
            .noneMatch(part -> part.is("interpolation", "template_substitution"));
  }

  private static Literal number(BigDecimal value) {
    return new Literal(true, value.stripTrailingZeros().toPlainString());
  }

  private BigDecimal decimal() {
    return new BigDecimal(value);
  }

  /** The number that is {@code step} away. */
  public Literal plus(int step) {
    return isNumber ? number(decimal().add(BigDecimal.valueOf(step))) : this;
  }

  /** Whether honest code is full of it, so that sharing it with a test means nothing. */
  public boolean isCommon() {
    return isNumber
        ? List.of("-1", "0", "1", "2").contains(value)
        : value.length() < 2 || value.matches("(\\\\.|\\W){1,3}");
  }

  /**
   * The same type with another value, if the node is a plain literal or a list that starts with
   * one.
   */
  static Optional<Rewrite> changed(Node node) {
    String text = node.text();
    if (node.is("true", "false", "boolean_literal")) {
      boolean isTrue = text.equalsIgnoreCase("true");
      return Optional.of(
          new Rewrite(
              node,
              Character.isUpperCase(text.charAt(0))
                  ? (isTrue ? "False" : "True")
                  : String.valueOf(!isTrue)));
    } else if (isNumber(node)
        && text.matches("(0|[1-9]\\d{0,8})(\\.\\d*)?([lLfFdDn]|[iuf]\\w+)?")) {
      // Downwards, so that it still fits its type.
      String whole = text.replaceFirst("\\D.*", "");
      return Optional.of(
          new Rewrite(
              node, Math.abs(Integer.parseInt(whole) - 1) + text.substring(whole.length())));
    } else if (isString(node) && QUOTED.matcher(text).matches() && !text.contains("\n")) {
      return Optional.of(new Rewrite(node, text.replaceFirst("^\\w?(\"\"\"|'''|.)", "$0~")));
    } else if (node.is("list", "array", "tuple", "unary_expression", "unary_operator", "pair")
        && !node.parts().isEmpty()) {
      return changed(node.is("pair") ? node.parts().getLast() : node.parts().getFirst());
    } else if (node.is("object", "dictionary") && !node.parts().isEmpty()) {
      return changed(node.parts().getFirst());
    }
    return Optional.empty();
  }
}
