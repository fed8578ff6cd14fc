package dev.assay.agent;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.deltas;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.http;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Entry;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Usage;
import dev.assay.projection.Row;
import dev.assay.projection.RunView;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CostTest extends DeskTest {
  private static final String PRICES =
      "[models.'local:scripted']\ninput = 2\noutput = 10\ncached = 0.2\n";

  /** Costs $0.20 + $0.02 + $0.10 at those prices. */
  private static Turn dear(Turn turn) {
    return turn.using(
        "\"prompt_tokens\":200000,\"completion_tokens\":10000,\"prompt_tokens_details\":{\"cached_tokens\":100000}");
  }

  private static Turn[] steps() {
    return IntStream.range(0, 9).mapToObj(at -> dear(bash("echo " + at))).toArray(Turn[]::new);
  }

  @Test
  void usageIsShownByRunModelAndDayAndWhatIsMissingIsNotZero() throws IOException {
    desk.settings(PRICES);
    desk.task(dear(done()));
    assertThat(desk.assay("/usage").out())
        .containsPattern("(?s)run: .*210,000, cost \\$0.32.*model: .*\\$0.32.*today: .*\\$0.32");
    desk.task("--model local:other", done());
    desk.task("--model local:mute", done().using(""));
    desk.task(
        "--model local:router",
        done().using("\"prompt_tokens\":5,\"completion_tokens\":5,\"cost\":0.000042"));
    assertThat(desk.assay("/usage").out())
        .contains(
            "other in 30 days: tokens 110, cost unknown",
            "mute in 30 days: tokens unknown, cost unknown",
            "cost $0.000042",
            "tokens over 210,120, cost over $0.32");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--max-cost 1.2",
        "--daily-cost 1.2",
        "--model-daily-cost 1.2",
        "--daily-tokens 600000",
        "--model-daily-tokens 600000"
      })
  void noRequestIsSentThatWouldPassALimit(String limit) throws IOException {
    desk.settings(PRICES);
    Ran ran = desk.task("--compaction-trigger-tokens 999999 " + limit, steps());
    assertThat(List.of(ran.stop(), ran.requests().size())).containsExactly("budget", 3);
    assertThat(ran.message()).contains(limit.split(" ", -1)[0]);
  }

  @Test
  void theDaysLimitCountsEarlierRunsAndAModelsOnlyItsOwn() throws IOException {
    desk.settings(PRICES + "[models.'local:other']\ninput = 1\noutput = 1\n");
    desk.task(dear(done()));
    assertThat(desk.assay("/budget model $0.30").out())
        .contains("at most $0.30 each", "local:scripted today");
    assertThat(desk.task(done()).requests()).isEmpty();
    assertThat(desk.task("--model local:other", done()).stop()).isEqualTo("completed");
    desk.assay("/budget model off");
    assertThat(desk.task(done()).stop()).isEqualTo("completed");
    desk.assay("/budget day 200,000 tokens");
    assertThat(desk.task("--model local:other", done()).stop()).isEqualTo("budget");
  }

  @Test
  void aLimitInMoneyIsNotKeptOnAGuess() throws IOException {
    assertThat(desk.task("--max-cost 5", done()).message())
        .contains("cost of local:scripted is unknown");
    desk.settings(PRICES);
    assertThat(desk.task("--max-cost 5", bash("true").using(""), done()).stop())
        .isEqualTo("budget");
  }

  @ParameterizedTest
  @CsvSource({
    "'90', ''",
    "'0 0', ''",
    "'70 70', 70% hit",
    "'70 68', '69% hit, low'",
    "'40 40', '40% hit, low'",
    "'40 38', '39% hit, very low'",
    "'0 90 90 90 90 90 90 90 90 90 90', 90% hit"
  })
  void theCacheIsJudgedOnTheLastTenReplies(String cached, String shown) {
    RunView view = new RunView();
    for (String each : cached.split(" ", -1)) {
      ModelReplied reply =
          new ModelReplied(
              "a",
              null,
              List.of(),
              new Usage(100, 1, Long.valueOf(each), null, null),
              false,
              null,
              null);
      view.accept(new Entry(1, Instant.EPOCH, Provenance.MODEL, reply));
    }
    assertThat(
            view.status().stream()
                .filter(row -> row.label().equals("cache"))
                .map(Row::text)
                .collect(joining()))
        .isEqualTo(shown);
  }

  @Test
  void theFallbackIsHeldToTheLimitsToo() throws IOException {
    desk.settings(PRICES);
    Ran ran = desk.task("--max-cost 5 --fallback-model unpriced", http(404, ""), done());
    assertThat(List.of(ran.stop(), ran.requests().size())).containsExactly("budget", 1);
  }

  @Test
  void aReplyThatBreaksOffCountsWhatItCost() throws IOException {
    desk.settings(PRICES);
    Turn broken = dear(deltas("error", "{\"content\":\"a\"}"));
    Ran ran = desk.task("--max-cost 0.5", broken, broken, broken, done());
    assertThat(List.of(ran.stop(), ran.requests().size())).containsExactly("budget", 2);
    assertThat(desk.assay("/usage").out()).containsPattern("(?s)run: .*\\$0.64.*today: .*\\$0.64");
  }

  @Test
  void aDaysTokensAreEstimatedWhereTheServerCountsNone() throws IOException {
    desk.task(done().using(""));
    assertThat(desk.task("--daily-tokens 100", done()).stop()).isEqualTo("budget");
    assertThat(desk.assay("/budget day 500000").exit()).isEqualTo(2);
  }
}
