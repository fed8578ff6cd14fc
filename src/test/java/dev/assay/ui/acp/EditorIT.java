package dev.assay.ui.acp;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.plan;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import dev.assay.ledger.Jsons;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Toolchain;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * The packaged program, driven by the protocol's official TypeScript SDK, which checks each message
 * against its schema.
 */
class EditorIT extends DeskTest {
  private List<JsonNode> events = List.of();

  private void edit(ModelServer server, List<?> servers, List<String> answers, Object... steps)
      throws IOException {
    Path editor =
        Files.copy(
            Path.of("src/test/resources/dev/assay/ui/acp/editor.mjs"),
            Toolchain.protocols().resolveSibling("editor.mjs"),
            StandardCopyOption.REPLACE_EXISTING);
    List<String> command =
        Stream.concat(
                Stream.of(Path.of("target/assay/bin/assay").toAbsolutePath().toString(), "acp"),
                server.flags().stream())
            .toList();
    String plan =
        new String(
            Jsons.bytes(
                Map.of(
                    "command",
                    command,
                    "cwd",
                    desk.workspace().toString(),
                    "servers",
                    servers,
                    "answers",
                    answers,
                    "steps",
                    steps)),
            UTF_8);
    Programs.Printed printed =
        Programs.run(
            new Programs(desk.environment()).builder(List.of("node", editor.toString(), plan)),
            new byte[0],
            Duration.ofMinutes(2));
    assertThat(printed.errors()).isEmpty();
    events = printed.text().lines().map(line -> Jsons.parse(line).orElseThrow()).toList();
    assertThat(all("/exit")).containsExactly("0");
  }

  private List<String> all(String pointer) {
    return events.stream()
        .map(event -> event.at(pointer))
        .filter(JsonNode::isValueNode)
        .map(JsonNode::asString)
        .toList();
  }

  @Test
  void aTaskIsApprovedShownAndJudged() throws IOException {
    desk.addBuggyProject();
    try (ModelServer server =
        new ModelServer(
            List.of(
                plan("Mend it", "in_progress"),
                bash("rm lib.sh"),
                Desk.fix(),
                plan("Mend it", "completed"),
                say("It doubles now.")))) {
      edit(
          server,
          List.of(),
          List.of("reject_once", "allow_always"),
          List.of(
              Map.of("type", "text", "text", "Mend"),
              Map.of(
                  "type",
                  "resource_link",
                  "name",
                  "lib.sh",
                  "uri",
                  desk.workspace().resolve("lib.sh").toUri().toString()),
              Map.of(
                  "type",
                  "resource",
                  "resource",
                  Map.of(
                      "uri",
                      desk.workspace().resolve(".env").toUri().toString(),
                      "text",
                      "private-value"))));
      assertThat(server.requests().getFirst().toString())
          .contains("Mend @lib.sh")
          .doesNotContain("private-value");
    }
    assertThat(all("/asked/title"))
        .containsExactly("tool: bash rm lib.sh", "tool: edit_file lib.sh");
    assertThat(all("/asked/content/0/newText").getFirst()).contains("$1 * 2");
    assertThat(all("/entries/0/status")).containsExactly("in_progress", "completed");
    assertThat(String.join("", all("/content/text"))).isEqualTo("It doubles now.\n\n");
    assertThat(all("/title")).last().isEqualTo("verdict: verified, completed");
    assertThat(all("/stopReason")).containsExactly("end_turn");
    assertThat(all("/availableCommands/0/name")).contains("help");
  }

  @Test
  void modesQuestionsCommandsErrorsAndCancellingEachEndTheirTurn() throws IOException {
    try (ModelServer server =
        new ModelServer(
            List.of(
                write("a", "a"),
                done(),
                call("ask_user", Map.of("question", "Which colour?")),
                done(),
                bash("sleep 600"),
                http(401, "no"),
                done()))) {
      desk.settings("perm = 'yolo'");
      edit(
          server,
          List.of(),
          List.of(),
          Map.of("modeId", "plan"),
          "Write",
          "/mode dev",
          "Paint",
          "Teal",
          "Wait",
          "Fail",
          "/nothing",
          Map.of("modeId", "fast"),
          "/memory add Tea is hot",
          "Again");
      assertThat(server.requests().get(3).toString()).contains("Teal");
    }
    assertThat(desk.workspace().resolve("a")).doesNotExist();
    assertThat(all("/currentModeId")).containsExactly("plan", "dev");
    assertThat(all("/stopReason"))
        .containsExactly(
            "end_turn", "end_turn", "end_turn", "end_turn", "cancelled", "end_turn", "end_turn");
    assertThat(String.join("\n", all("/error")))
        .containsSubsequence("401", "no command /nothing", "no mode fast");
    assertThat(String.join("", all("/content/text"))).contains("Which colour?", "kept as 1");
    assertThat(desk.survivors()).isEmpty();
  }

  @Test
  void theEditorsOwnServerIsUsed() throws IOException {
    String everything =
        Toolchain.protocols()
            .resolve("@modelcontextprotocol/server-everything/dist/index.js")
            .toString();
    try (ModelServer server =
        new ModelServer(List.of(call("mcp__all__get-sum", Map.of("a", 2, "b", 3)), done()))) {
      edit(
          server,
          List.of(
              Map.of(
                  "name", "all", "command", "node", "args", List.of(everything), "env", List.of())),
          List.of("allow_once"),
          "Add");
      assertThat(server.requests().getLast().toString()).contains("is 5");
    }
  }

  @Test
  void aBadLineGetsAnErrorAndTheServerGoesOn() {
    desk.useInput(
        new ByteArrayInputStream(
            """
            {
            []
            {"id":1,"method":"nothing"}
            {"method":"nothing"}
            {"id":2,"method":"session/new","params":{"cwd":"relative"}}
            {"id":"3","method":"initialize"}
            """
                .getBytes(UTF_8)));
    assertThat(
            desk.assay("acp")
                .out()
                .lines()
                .map(line -> Jsons.parse(line).orElseThrow().at("/error/code").asInt()))
        .containsExactly(-32700, -32600, -32601, -32602, 0);
  }
}
