package dev.assay.agent;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.plan;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.ledger.Event.Call;
import dev.assay.ledger.Event.HistoryCompacted;
import dev.assay.ledger.Event.ModelReplied;
import dev.assay.projection.Message;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CompactionTest extends DeskTest {
  private static final String NOTES =
      "The parser lives in parse.py, and splitting on commas was tried and failed.";

  /** Each prints some 1,000 tokens. */
  private static Stream<Turn> steps(int count) {
    return IntStream.range(0, count).mapToObj(at -> bash("echo step " + at + "; seq 1000 1800"));
  }

  private Ran run(String flags, Turn aside, Stream<Turn> turns) throws IOException {
    try (ModelServer server = new ModelServer(Stream.concat(turns, Stream.of(done())).toList())) {
      server.answerAsidesWith(aside);
      Ran ran = desk.task(server, flags);
      assertThat(ran.requests())
          .allSatisfy(
              request -> assertThat(request.findValuesAsString("role")).containsOnlyOnce("system"));
      return ran;
    }
  }

  @Test
  void afterSeveralCompactionsTheTaskThePlanAndTheStateSurviveAndThePrefixIsStable()
      throws IOException {
    Ran ran =
        run(
            "--compaction-trigger-tokens 5000",
            say(NOTES),
            Stream.of(
                    Stream.of(plan("Port it", "pending"), write("made.txt", "x")),
                    steps(14),
                    Stream.of(plan("Port it", "completed")))
                .flatMap(each -> each));
    List<HistoryCompacted> compactions = ran.events(HistoryCompacted.class);
    assertThat(compactions).hasSizeGreaterThan(2);
    assertThat(ran.lastRequest())
        .contains(
            "You are Assay",
            "Do the task",
            "Steps open:\n- Port it",
            "Files edited: made.txt",
            NOTES,
            "step 13")
        .hasSizeLessThan(5000 * 4);
    List<String> sent =
        ran.requests().stream()
            .filter(request -> request.has("tools"))
            .map(request -> request.path("messages").toString())
            .toList();
    assertThat(
            IntStream.range(1, sent.size())
                .filter(at -> !sent.get(at).startsWith(sent.get(at - 1).replaceFirst("]$", ""))))
        .hasSameSizeAs(compactions);
  }

  @Test
  void itStartsAtHalfTheWindowAndFallsBackToALocalSummary() throws IOException {
    Ran ran =
        run("--context-window-tokens 9000 --light-model local:cheap", http(400, "no"), steps(6));
    assertThat(ran.requests().stream().filter(request -> !request.has("tools")))
        .singleElement()
        .matches(request -> request.path("model").asString().equals("cheap"));
    assertThat(ran.events(HistoryCompacted.class))
        .singleElement()
        .matches(compacted -> compacted.author() == null);
    assertThat(ran.lastRequest()).contains("unverified:\n- bash {\"command\":\"echo step 0");
    assertThat(ran.stop()).isEqualTo("completed");
  }

  @Test
  void whereItWouldFreeTooLittleTheHistoryStaysAndTheRunStopsClearly() throws IOException {
    Ran ran =
        desk.with(
            "--context-window-tokens 3000", List.of("word ".repeat(1900)), bash("seq 500"), done());
    assertThat(List.of(ran.stop(), ran.requests().size())).containsExactly("budget", 1);
    assertThat(ran.message()).contains("compacting it frees too little");
    assertThat(ran.events(HistoryCompacted.class)).isEmpty();
  }

  @Test
  void aTriggerThatCannotBeReachedDoesNotCompactAtEveryStep() throws IOException {
    assertThat(
            run("--compaction-trigger-tokens 10", say(NOTES), steps(12))
                .events(HistoryCompacted.class))
        .hasSizeBetween(1, 6);
  }

  @Test
  void aResultThatTheProviderRejectsGivesWayToANote() throws IOException {
    Ran ran =
        desk.task(
            bash("seq 9000"),
            http(400, "{\"error\":{\"message\":\"maximum context length is 8192\"}}"),
            done());
    assertThat(ran.stop()).isEqualTo("completed");
    assertThat(ran.lastRequest()).contains("too large to send").doesNotContain("8999");
  }

  @Test
  void compactDoesItNowAndWhatThePersonAskedEarlierSurvives() throws IOException {
    Ran ran =
        desk.session(
            "",
            "Never touch vendor\n/compact\nSecond\n/compact\nThird",
            Stream.of(
                    steps(2),
                    Stream.of(done(), say(NOTES)),
                    steps(2),
                    Stream.of(done(), say(NOTES), done()))
                .flatMap(each -> each)
                .toArray(Turn[]::new));
    assertThat(ran.lastRequest())
        .contains("Never touch vendor", "Second", NOTES, "Third")
        .doesNotContain("1800", "/compact");
  }

  @Property(tries = 200, seed = "7")
  void noCutPartsACallFromItsResult(
      @ForAll @Size(min = 1, max = 12) List<@IntRange(max = 3) Integer> callsInReplies,
      @ForAll @IntRange(max = 300) int tail) {
    List<Message> messages =
        new ArrayList<>(List.of(new Message.Instructions("i"), new Message.User("task")));
    for (int count : callsInReplies) {
      List<Call> calls =
          IntStream.range(0, count)
              .mapToObj(at -> new Call(messages.size() + "." + at, "bash", "{}", null))
              .toList();
      messages.add(new Message.Assistant(new ModelReplied("reply", calls)));
      calls.forEach(call -> messages.add(new Message.Result(call.id(), "result ".repeat(20))));
    }
    assertThat(Pairing.checked(messages.subList(Compactor.cut(messages, tail), messages.size())))
        .isNotEmpty();
    if (messages.getLast() instanceof Message.Result) {
      assertThatThrownBy(() -> Pairing.checked(messages.subList(0, messages.size() - 1)))
          .hasMessageContaining("no result");
    }
  }
}
