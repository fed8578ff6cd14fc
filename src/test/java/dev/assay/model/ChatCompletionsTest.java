package dev.assay.model;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.callDelta;
import static dev.assay.testing.Turn.deltas;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.stream;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.FeedbackSent;
import dev.assay.ledger.Event.PersonWarned;
import dev.assay.ledger.Event.RequestFailed;
import dev.assay.ledger.Event.RunStarted;
import dev.assay.ledger.Event.ToolCalled;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ChatCompletionsTest extends DeskTest {
  private static final String LIST = "{\"path\":\".\"}";

  @Test
  void callsThatShareAnIndexOrLackAnIdStaySeparate() throws IOException {
    Ran ran =
        desk.task(
            deltas(
                "stop",
                callDelta(0, "", "list_dir", "{\"pa"),
                callDelta(0, "", "", "th\":\".\"}"),
                callDelta(0, "", "list_dir", LIST),
                callDelta(0, "x", "list_dir", LIST),
                callDelta(1, "x", "list_dir", LIST)),
            done());
    assertThat(ran.events(ToolFinished.class))
        .hasSize(4)
        .allMatch(ToolFinished::ok)
        .extracting(ToolFinished::call)
        .doesNotHaveDuplicates();
    assertThat(ran.requests().getLast().findValuesAsString("tool_call_id")).hasSize(4);
  }

  @Test
  void interleavedCallsArePutTogetherByIndex() throws IOException {
    Ran ran =
        desk.task(
            deltas(
                "tool_calls",
                callDelta(0, "a", "bash", "{\"command\":"),
                callDelta(1, "b", "bash", "{\"command\":"),
                callDelta(0, "", "", "\"echo a\"}"),
                callDelta(1, "", "", "\"echo b\"}")),
            done());
    assertThat(ran.outputs()).containsExactly("a\n", "b\n");
  }

  @Test
  void passingFailuresAreRetriedOnRecordAndHalfAReplyNeverRuns() throws IOException {
    Ran ran =
        desk.task(
            http(503, "busy"),
            stream("data: {\"error\":{\"message\":\"overloaded\"}}\n\n"),
            stream(
                "data: {\"choices\":[{\"delta\":"
                    + callDelta(0, "a", "bash", "{\"command\":\"touch ran\"}")
                    + "}]}\n\n"),
            done());
    assertThat(ran.events(RequestFailed.class))
        .extracting(RequestFailed::message)
        .satisfiesExactly(
            first -> assertThat(first).contains("503"),
            second -> assertThat(second).contains("overloaded"),
            third -> assertThat(third).contains("ended before"));
    assertThat(ran.stop()).isEqualTo("completed");
    assertThat(desk.workspace().resolve("ran")).doesNotExist();
  }

  @Test
  void aCallCutByTheLengthLimitIsNotRun() throws IOException {
    Ran ran =
        desk.task(deltas("length", callDelta(0, "a", "bash", "{\"command\":\"rm -r")), done());
    assertThat(ran.events(ToolCalled.class)).isEmpty();
    assertThat(ran.events(FeedbackSent.class).getFirst().text()).contains("output limit");
  }

  @Test
  void aFilteredReplyIsNotTakenAsFinishedWork() throws IOException {
    assertThat(desk.task(deltas("content_filter", "{\"content\":\"I have\"}")).message())
        .contains("content filter");
  }

  @Test
  void reasoningAndSignaturesGoBackUnchanged() throws IOException {
    Ran ran =
        desk.task(
            deltas(
                "stop",
                "{\"reasoning_content\":\"hmm\"}",
                callDelta(0, "a", "list_dir", LIST)
                    .replace("\"id\"", "\"extra_content\":{\"signature\":\"s\"},\"id\"")),
            done());
    JsonNode messages = ran.requests().getLast().path("messages");
    assertThat(messages.findValuesAsString("role"))
        .containsExactly("system", "user", "assistant", "tool");
    assertThat(messages.at("/2/reasoning_content").asString()).isEqualTo("hmm");
    assertThat(messages.at("/2/tool_calls/0/extra_content/signature").asString()).isEqualTo("s");
  }

  @Test
  void aWrongKeyIsNamedOnceAndNeverShown() throws IOException {
    desk.environment().put("MINE", "wrong-key-value");
    Ran ran =
        desk.task(
            "--api-key-env MINE",
            http(401, "{\"error\":{\"message\":\"Bad key wrong-key-value\"}}"));
    assertThat(ran.exit()).isEqualTo(4);
    assertThat(ran.requests()).hasSize(1);
    assertThat(ran.out()).contains("Check the key in MINE").doesNotContain("wrong-key-value");
  }

  @Test
  void anUnreachableEndpointIsNamed() throws IOException {
    String url;
    try (ModelServer gone = new ModelServer(List.of())) {
      url = gone.url();
    }
    Ran ran = desk.task("--local-endpoint " + url);
    assertThat(ran.exit()).isEqualTo(4);
    assertThat(ran.message()).startsWith("Cannot reach " + url);
  }

  @Test
  void plainHttpIsNotUpgradedAndAsksForUsage() throws IOException {
    try (ModelServer server = new ModelServer(List.of(done()))) {
      Ran ran = desk.task(server, "");
      assertThat(server.targets()).containsExactly("HTTP/1.1 /v1/chat/completions");
      assertThat(server.headers("Upgrade")).containsExactly("null");
      assertThat(ran.requests().getFirst().at("/stream_options/include_usage").asBoolean())
          .isTrue();
    }
  }

  @Test
  void anEmptyListOfCallsIsNotWaitedFor() throws IOException {
    assertThat(desk.task(deltas("tool_calls", "{\"content\":\"Done.\",\"tool_calls\":[]}")).stop())
        .isEqualTo("completed");
  }

  @Test
  void eitherNameForReasoningIsSentBackInALaterProcess() throws IOException {
    desk.task(
        deltas("stop", "{\"reasoning\":\"hmm\"}", callDelta(0, "a", "list_dir", LIST)), done());
    assertThat(
            desk.with("--continue", List.of("More"), done())
                .requests()
                .getFirst()
                .at("/messages/2/reasoning")
                .asString())
        .isEqualTo("hmm");
  }

  @Test
  void aServerThatCountsFarLessThanWasSentIsSaidToBeCuttingIt() throws IOException {
    Ran ran = desk.task(bash("seq 9000"), bash("true"), done());
    assertThat(ran.events(PersonWarned.class))
        .singleElement()
        .extracting(PersonWarned::text)
        .asString()
        .contains("counted 100 tokens", "OLLAMA_CONTEXT_LENGTH");
    assertThat(
            desk.task(
                    bash("seq 9000"),
                    done().using("\"prompt_tokens\":9000,\"completion_tokens\":1"))
                .events(PersonWarned.class))
        .isEmpty();
  }

  @Test
  void withNoModelNamedAKeyInTheEnvironmentDecides() throws IOException {
    try (ModelServer server = new ModelServer(List.of(done()))) {
      Files.writeString(
          Files.createDirectories(desk.home()).resolve("assay.toml"),
          "[providers.openai]\nprotocol = 'chat'\nbase_url = \"" + server.url() + "\"\n");
      desk.environment().put("OPENAI_API_KEY", "made-up-key");
      assertThat(desk.assay("--json", "Task").events(RunStarted.class).getFirst().model())
          .isEqualTo("openai:chat-2");
      assertThat(server.authorizations()).containsExactly("Bearer made-up-key");
    }
  }
}
