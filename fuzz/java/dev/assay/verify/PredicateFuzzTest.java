package dev.assay.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Harness;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.StringNode;

/** The input is the predicate of a claim, and the text that one compares with. */
class PredicateFuzzTest extends Harness {
  private static final Fields RECORD =
      Fields.parse(
          """
          {"ok":true,"cut":false,"exit_code":0,"share":1.5,"output":"3 passed","names":["a","b"],"files":[{"path":"a"}]}
          """
              .getBytes(UTF_8));
  private static final Map<String, String> OPPOSITES =
      Map.of("==", "!=", "!=", "==", "<", ">=", ">=", "<", ">", "<=", "<=", ">");
  private static final Pattern ONE_COMPARISON =
      Pattern.compile("([\\w.]+ *)([<>]=?|[=!]=)( *[\\w.-]+)");

  @Override
  protected void check(byte[] input) {
    String predicate = text(input).strip();
    // Wrapping one that is near the limits would take it past them.
    boolean hasRoom =
        predicate.length() < 400
            && predicate.chars().filter(c -> "(![{".indexOf(c) >= 0).count() < 28;
    Optional<Boolean> holds = outcome(predicate, RECORD);
    if (holds.isPresent() && hasRoom) {
      assertThat(outcome("!(" + predicate + ")", RECORD)).contains(!holds.get());
      assertThat(outcome("cut && ok || " + predicate, RECORD)).isEqualTo(holds);
      assertThat(outcome("ok || " + predicate, RECORD)).contains(true);
      assertThat(outcome(predicate, new Fields(Map.of()))).as("on an empty record").isEmpty();
      Matcher one = ONE_COMPARISON.matcher(predicate);
      if (one.matches()) {
        assertThat(outcome(one.group(1) + OPPOSITES.get(one.group(2)) + one.group(3), RECORD))
            .as("the opposite of %s", predicate)
            .contains(!holds.get());
      }
    }
    String quoted = StringNode.valueOf(predicate).toString();
    if (quoted.length() < 900) {
      assertThat(outcome("said == " + quoted, new Fields(Map.of("said", predicate))))
          .contains(true);
    }
  }

  private static Optional<Boolean> outcome(String predicate, Fields record) {
    try {
      return Optional.of(ConditionParser.parse(predicate).holds(record));
    } catch (ClaimRefusal _) {
      return Optional.empty();
    }
  }
}
