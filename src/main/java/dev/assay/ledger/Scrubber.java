package dev.assay.ledger;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Replaces secrets in text with a marker: the values that this process knows to be secret, and
 * anything in the shape of a well-known credential. Safe for any thread.
 */
public final class Scrubber {
  private static final String MARKER_START = "[scrubbed:";
  private static final Pattern MARKER = Pattern.compile("\\[scrubbed:[\\w.-]+]");
  private static final String PRIVATE_KEY = marker("private-key");
  public static final int SHORTEST_SECRET = 8;
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?)(?:_\\d+)?$");

  /** Each secret is the last group of its pattern. The hint spares most text the search. */
  private record Shape(String name, List<String> hints, Pattern pattern) {
    Shape(String name, String hints, String regex) {
      this(name, List.of(hints.split(" ")), Pattern.compile(regex));
    }

    String scrub(String text) {
      for (String hint : hints) {
        if (text.contains(hint)) {
          return pattern
              .matcher(text)
              .replaceAll(match ->
                  Matcher.quoteReplacement(
                      match.group().substring(0, match.start(1) - match.start()) + marker(name)));
        }
      }
      return text;
    }
  }

  /**
   * A word starts here: also after the dash that a diff or grep puts before a line, after a colour,
   * and after an escape in JSON or in a URL.
   */
  private static final String START =
      "(?:(?<!\\w)|(?<=\\\\[nrt])|(?<=[mK])(?<=\\[[\\d;]{0,20}.)|(?<=%\\p{XDigit}{2}))";

  private static final Pattern COLOUR =
      Pattern.compile("(?:\\e|(?<!\\\\)\\\\++u001[bB])\\[[\\d;]*+[mK]");

  // No pattern takes in a quote or half an escape, so that scrubbed JSON is still JSON.
  private static final List<Shape> SHAPES =
      List.of(
          new Shape(
              "api-key",
              "sk- nvapi-",
              START
                  + "((?:sk|nvapi)-(?=[\\w-]{0,200}\\d)(?=[\\w-]{0,200}[A-Za-z0-9]{16})[\\w-]{20,})"),
          new Shape("stripe-key", "k_live_", START + "([sr]k_live_[A-Za-z0-9]{20,})"),
          new Shape(
              "github-token",
              "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_",
              START + "(gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\\w{40,})"),
          new Shape("gitlab-token", "glpat-", START + "(glpat-[\\w-]{20,})"),
          new Shape("aws-key", "AKIA ASIA", START + "(A[KS]IA[A-Z0-9]{16})\\b"),
          new Shape("google-key", "AIza", START + "(AIza[\\w-]{35})"),
          new Shape("slack-token", "xox", START + "(xox[abprs]-[A-Za-z0-9-]{20,})"),
          new Shape(
              "registry-token",
              "npm_ hf_ pypi-",
              START + "((?:npm|hf)_[A-Za-z0-9]{30,}|pypi-AgE[\\w-]{50,})"),
          // It gives up at the next start, or a run of starts would take quadratic time.
          new Shape(
              "jwt",
              "eyJ",
              START + "(eyJ(?:(?!-eyJ)[\\w-]){10,}+\\.eyJ[\\w-]{10,}+\\.[\\w-]{10,})"),
          new Shape("bearer-token", "Bearer", "Bearer (?=[\\w.~+/-]{0,200}\\d)([\\w.~+/-]{24,}=*)"),
          new Shape(
              "password",
              "://",
              "://[\\w.%+-]{1,100}:(?=[^@]{0,100}\\d)([\\w.%+!*~=-]{8,200})(?=@)"),
          new Shape(
              "assigned-secret",
              "KEY= TOKEN= SECRET= PASSWORD=",
              "(?:API_?KEY|(?:SECRET|ACCESS|PRIVATE)_KEY|TOKEN|SECRET|PASSWORD)=(?:\\\\?[\"'])?(?=[\\w+/=-]{0,200}\\d)([\\w+/=-]{12,1000}+(?![.(\\[])[\\w+/=-]*+)"));

  private final Map<String, String> namesByValue =
      new TreeMap<>(
          Comparator.comparingInt(String::length)
              .reversed()
              .thenComparing(Comparator.naturalOrder()));

  /**
   * Knows the values of the variables whose names say that they are secret, and of {@code keys}.
   */
  public Scrubber(Map<String, String> environment, Set<String> keys) {
    environment.forEach((name, value) -> {
      if (value.length() >= SHORTEST_SECRET && (keys.contains(name) || isSecret(name, value))) {
        namesByValue.put(value.strip(), name.replaceAll("[^\\w.-]", "_"));
      }
    });
    namesByValue.remove("");
  }

  /** A path or a plain word under such a name is no secret, and hiding it would garble source. */
  private static boolean isSecret(String name, String value) {
    return SECRET_NAME.matcher(name).find()
        && !value.matches("[a-z]{1,12}|[~/][\\w./-]*/[\\w.-]*\\.\\w+");
  }

  /** A colour may lie within a secret, as when grep marks a match. Such text loses its colours. */
  public String scrub(String text) {
    if (text.indexOf('\033') >= 0 || text.contains("\\u001")) {
      String plain = COLOUR.matcher(text).replaceAll("");
      String scrubbed = scrubAsItIs(plain);
      if (!scrubbed.equals(plain)) {
        return scrubbed;
      }
    }
    return scrubAsItIs(text);
  }

  private String scrubAsItIs(String text) {
    String scrubbed = text;
    for (Map.Entry<String, String> secret : namesByValue.entrySet()) {
      if (scrubbed.contains(secret.getKey())) {
        scrubbed = scrubbed.replace(secret.getKey(), marker(secret.getValue()));
      }
    }
    scrubbed = PrivateKeys.replace(scrubbed, PRIVATE_KEY);
    for (Shape shape : SHAPES) {
      scrubbed = shape.scrub(scrubbed);
    }
    return scrubbed;
  }

  /** The markers in {@code text}, in order. */
  public static List<String> markersIn(String text) {
    return text.contains(MARKER_START)
        ? MARKER.matcher(text).results().map(MatchResult::group).toList()
        : List.of();
  }

  /**
   * Whether a marker stands for what is surely a credential, as against what only looks like one.
   */
  public static boolean isCertain(String marker) {
    return Stream.of("jwt", "bearer-token", "password", "assigned-secret")
        .map(Scrubber::marker)
        .noneMatch(marker::equals);
  }

  private static String marker(String name) {
    return MARKER_START + name + "]";
  }
}
