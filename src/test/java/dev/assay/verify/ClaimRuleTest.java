package dev.assay.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Scrubber;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaimRuleTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '\'',
      textBlock =
          """
          1; tool.finished; exit_code == 0 && output contains "3 passed"; VERIFIED
          1; tool.finished; ok && !(millis > 50 || files.length != 0); VERIFIED
          1; tool.finished; exit_code >= 1; FALSE
          9; tool.finished; ok; NO_SUCH_RECORD
          0; tool.finished; ok; NO_SUCH_RECORD
          1; gate.finished; ok; WRONG_KIND
          2; model.replied; text contains "pass"; WRONG_KIND
          1; tool.finished; exit_code = 0; UNPARSEABLE
          1; tool.finished; (ok; UNPARSEABLE
          1; tool.finished; ok\u2003&& ok; UNPARSEABLE
          1; tool.finished; tests_passed == 3; NO_SUCH_FIELD
          1; tool.finished; ok || nothing == 1; NO_SUCH_FIELD
          1; tool.finished; exit_code == "0"; WRONG_TYPE
          1; tool.finished; output > 1; WRONG_TYPE
          1; tool.finished; true; READS_NOTHING
          1; tool.finished; exit_code == 7 || 1 == 1; READS_NOTHING
          1; tool.finished; exit_code == exit_code; READS_NOTHING
          """)
  void eachClaimGetsItsNamedOutcome(
      int record, String kind, String predicate, ClaimOutcome outcome, @TempDir Path folder) {
    try (Ledger ledger =
        new Ledger(folder, new Scrubber(Map.of(), Set.of()), InstantSource.system())) {
      ledger.append(
          Provenance.TOOL_OUTPUT,
          new ToolFinished("1", "bash", "make test", true, 0, "3 passed", List.of(), null, 5));
      ledger.append(Provenance.MODEL, new ModelReplied("All tests pass", List.of()));
      assertThat(ClaimRule.judge(ledger.chain(), 3, record, kind, predicate).outcome())
          .isEqualTo(outcome);
    }
  }

  @Property(tries = 500, seed = "13")
  void noPredicateThrowsAnythingButARefusal(
      @ForAll
          @Chars({'a', '.', '(', ')', '!', '=', '&', '|', '"', '\\', '1', ' ', '<'})
          @StringLength(max = 14)
          String predicate) {
    Throwable thrown =
        org.assertj.core.api.Assertions.catchThrowable(
            () -> ConditionParser.parse(predicate).holds(new Fields(Map.of("a", true))));
    assertThat(thrown).matches(each -> each == null || each instanceof ClaimRefusal);
  }

  @Test
  void theSignedBytesAreThoseOfTheDsseTestVector() {
    assertThat(
            new String(
                Dsse.signedBytes("http://example.com/HelloWorld", "hello world".getBytes(UTF_8)),
                UTF_8))
        .isEqualTo("DSSEv1 29 http://example.com/HelloWorld 11 hello world");
  }

  @ParameterizedTest
  @CsvSource({"33, at most 32 levels", "999, at most 1000 characters"})
  void aPredicatePastALimitIsRefused(int negations, String refusal) {
    assertThatThrownBy(() -> ConditionParser.parse("!".repeat(negations) + "ok"))
        .isInstanceOf(ClaimRefusal.class)
        .hasMessageContaining(refusal);
  }
}
