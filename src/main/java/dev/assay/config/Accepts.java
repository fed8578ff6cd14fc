package dev.assay.config;

import java.util.List;
import java.util.function.Predicate;

/** The values that a setting takes, and their description for an error or for help. */
public record Accepts(String placeholder, String description, Predicate<String> test) {
  /** The wire protocols, as settings name them. */
  public static final List<String> PROTOCOLS = List.of("chat", "responses", "anthropic", "gemini");

  /** The modes, each of which is a data file. */
  public static final List<String> MODES =
      List.of(
          "dev",
          "review",
          "tdd",
          "research",
          "plan",
          "debug",
          "benchmark",
          "architect",
          "hermes",
          "design");

  static final Accepts MODE = new Accepts("NAME", String.join(", ", MODES), MODES::contains);
  static final Accepts SWITCH =
      new Accepts("", "true, false, 1 or 0", List.of("true", "false", "1", "0")::contains);
  static final Accepts COUNT =
      new Accepts("N", "a whole number above 0", value -> value.matches("[1-9]\\d{0,8}"));
  static final Accepts NUMBER =
      new Accepts("N", "a whole number", value -> value.matches("\\d{1,9}"));
  static final Accepts TEMPERATURE =
      new Accepts("T", "a number from 0 to 2", value -> value.matches("[01]?\\.\\d+|[012]|2\\.0+"));
  static final Accepts SHARE =
      new Accepts("P", "a number from 0 to 1", value -> value.matches("0?\\.\\d+|[01](\\.0+)?"));
  static final Accepts DOLLARS =
      new Accepts(
          "USD",
          "a sum in dollars, such as 2.50",
          value -> value.matches("\\d{1,6}(\\.\\d{1,9})?"));
  static final Accepts URL =
      new Accepts(
          "URL",
          "a URL that starts with http:// or https://",
          value -> value.matches("https?://\\S+"));

  static Accepts upTo(int most) {
    return new Accepts(
        "N",
        "a whole number from 1 to " + most,
        value -> COUNT.test.test(value) && Integer.parseInt(value) <= most);
  }

  static Accepts text(String placeholder) {
    return new Accepts(placeholder, "text that is not empty", value -> !value.isBlank());
  }

  static Accepts oneOf(String... words) {
    return new Accepts(String.join("|", words), String.join(", ", words), List.of(words)::contains);
  }

  public boolean isSwitch() {
    return placeholder.isEmpty();
  }
}
