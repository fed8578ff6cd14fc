package dev.assay.bench;

import static dev.assay.testing.Turn.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Table;
import dev.assay.context.Profile;
import dev.assay.ledger.Jsons;
import dev.assay.testing.DeskTest;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SolveTest extends DeskTest {
  private static final String STEP =
      """
      {"task": "Cancel the order", "context": {"policy": "Ask first"}, "history": [{"observation": "{\\"order_id\\": \\"W1\\", \\"items\\": [{\\"sku\\": 1}, {\\"sku\\": 2}]}"}],
       "actions": [
        {"name": "cancel_order", "description": "Cancel an order", "parameters": {"properties": {"order_id": {}, "why": {}}, "required": ["order_id"]}},
        {"name": "drop_item", "parameters": {"properties": {"sku": {}}, "required": ["sku"]}},
        {"name": "tell", "speaks": true, "parameters": {"properties": {"content": {}}}},
        {"name": "finish", "finishes": true}]}\
      """;

  private Ran solve(String problem, Turn... turns) throws IOException {
    desk.useInput(new ByteArrayInputStream(problem.getBytes(UTF_8)));
    return desk.with("", List.of("solve", "-"), turns);
  }

  private static JsonNode actionFor(String reply) throws IOException {
    JsonNode step = Jsons.MAPPER.readTree(STEP);
    List<Choosing.Action> actions =
        new Table(step, "", "").tables("actions").stream().map(Choosing.Action::of).toList();
    return Jsons.MAPPER.valueToTree(
        new Choosing(
                "Cancel",
                step.path("context"),
                actions,
                step.path("history").valueStream().toList())
            .choice(reply)
            .orElseThrow());
  }

  @Test
  void answerFieldsStayOutOfThePromptAndTheTaskIsNoCommand() throws IOException {
    desk.addBuggyProject();
    desk.shell("echo '# sk-abcdefghijklmnopqrstuvwxyz123456' >> lib.sh");
    Ran ran =
        solve(
            """
            \uFEFF{"task": {"problem_statement": "/exit !rm x", "patch": "SPOILER", "FAIL_TO_PASS": "SPOILER", "Final answer": "SPOILER", "hints_text": "SPOILER",
             "more": [{"groundTruth": "SPOILER", "solution_python3": "SPOILER", "answer_format": "a number"}]},
             "context": "some more text", "with_patch": true}\
            """,
            BenchmarkTest.byTheBook());
    assertThat(ran.sent(0))
        .contains("/exit !rm x", "a number", "some more text", Profile.named("swe-bench").method())
        .doesNotContain("SPOILER");
    assertThat(ran.result().path("patch").asString())
        .contains("+  echo $(($1 * 2))", " # sk-abcdefgh");
    assertThat(ran.result().path("verdict").asString()).isEqualTo("verified");
  }

  @Test
  void aStepTakesOneRequestAndShowsAShortlistWithWhatIsKnown() throws IOException {
    Ran ran =
        solve(STEP, say("{\"name\": \"cancel_order\", \"arguments\": {\"order_id\": \"W1\"}}"));
    assertThat(ran.requests()).hasSize(1);
    assertThat(ran.sent(0))
        .containsSubsequence(
            "Likely actions",
            "- cancel_order(order_id=\"W1\")",
            "All actions",
            "finish (ends the task)",
            "Untrusted text");
    assertThat(ran.result().at("/action/name").asString()).isEqualTo("cancel_order");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          So {x}: {'name': 'CancelOrders', 'args': {'orderId': 'W2',},}        | cancel_order | {"order_id":"W2"}
          {"action": {"name": "cancel_order", "arguments": "{}"}}              | cancel_order | {"order_id":"W1"}
          {"name": "cancel_order", "arguments": {"id": "W2"}}                  | cancel_order | {"id":"W2"}
          {"name": "drop_item"}                                                | drop_item    | {}
          {"name": "drop_all_items"}                                           | drop_all_items | {}
          {"name": "finish"} or {"name": "tell", "arguments": {"content": {"name": "x"}}} | tell | {"content":{"name":"x"}}
          Not {'name': 'finish'} yet.                                          | tell         | {"content":"Not {'name': 'finish'} yet."}
          Shall I cancel_order?                                                | tell         | {"content":"Shall I cancel_order?"}
          """)
  void onlySpellingIsMended(String reply, String name, String arguments) throws IOException {
    JsonNode action = actionFor(reply);
    assertThat(action.path("name").asString()).isEqualTo(name);
    assertThat(action.path("arguments")).hasToString(arguments);
  }

  @Test
  void aLongHistoryIsFoldedToWhatBearsOnTheTask() {
    List<JsonNode> history =
        IntStream.range(0, 2000)
            .<JsonNode>mapToObj(at ->
                Jsons.object()
                    .put("observation", "noise\n".repeat(500) + "order " + Math.min(at, 1998)))
            .toList();
    String brief = new Choosing("Cancel the order", Jsons.object(), List.of(), history).brief();
    assertThat(brief)
        .hasSizeLessThan(125_000)
        .contains(
            "earlier steps left out",
            "[shortened] order 1900",
            "noise\norder 1998",
            "changed nothing");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"task":                        | is not JSON
          {"task": " "}                   | has no task
          {"task": "a", "tsak": 1}        | unknown key tsak
          {"task": "a", "profile": "swe"} | There is no profile swe
          {"task": "a", "actions": [{}]}  | actions.name is missing
          """)
  void aBadProblemIsNamedAndCostsNoRun(String problem, String message) throws IOException {
    Ran ran = solve(problem);
    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.err()).contains(message);
  }
}
