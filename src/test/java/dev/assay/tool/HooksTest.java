package dev.assay.tool;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.callDelta;
import static dev.assay.testing.Turn.deltas;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ledger.Event.HookRan;
import dev.assay.ledger.Event.SandboxTested;
import dev.assay.ledger.Jsons;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Viewer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class HooksTest extends DeskTest {
  @Test
  void eachMomentGetsItsJsonAndIsRecorded() throws IOException {
    Path log = desk.home().resolve("hooks.log");
    desk.settings(
        "[hooks]\n"
            + Stream.of("prompt", "before_tool", "after_tool", "stop")
                .map(moment -> moment + " = 'cat >> " + log + "; echo from-" + moment + "'\n")
                .collect(joining()));
    Ran ran = desk.task(bash("echo '$(touch ran)'"), done());
    List<JsonNode> inputs =
        Files.readAllLines(log).stream().map(line -> Jsons.parse(line).orElseThrow()).toList();
    assertThat(
            List.of(
                    inputs.get(0).path("prompt"),
                    inputs.get(1).at("/arguments/command"),
                    inputs.get(2).path("output"),
                    inputs.get(3).path("reply"))
                .stream()
                .map(JsonNode::asString))
        .containsExactly("Do the task", "echo '$(touch ran)'", "$(touch ran)\n", "All tests pass.");
    assertThat(ran.events(HookRan.class).stream().map(HookRan::moment))
        .containsExactly("prompt", "before_tool", "after_tool", "stop");
    assertThat(ran.lastRequest()).contains("from-prompt").doesNotContain("from-after_tool");
    ran.assertVerdict("unchanged");
  }

  @ParameterizedTest
  @CsvSource({
    "echo no way >&2; exit 2, no way",
    "no-such-program, not found",
    "sleep 30, ended after 1 s"
  })
  void aHookThatFailsInAnyWayBlocksOnlyItsTools(String command, String reason) throws IOException {
    desk.settings(
        "[[hooks.before_tool]]\ncommand = '"
            + command
            + "'\ntools = 'write_file|edit_file'\ntimeout_sec = 1");
    Ran ran = desk.task(write("a", "a"), bash("echo ran"), done());
    assertThat(ran.denials()).singleElement().asString().contains(reason);
    assertThat(ran.outputs()).containsExactly("ran\n");
    ran.assertVerdict("unchanged");
  }

  @Test
  void aBlockedPromptNeverReachesTheModelNorTheNextTask() throws IOException {
    desk.settings("hooks.prompt = '! grep -q forbidden'");
    Ran blocked = desk.with("", List.of("A forbidden task"), done());
    assertThat(List.of(blocked.stop(), blocked.exit(), blocked.requests().size()))
        .containsExactly("needs_person", 4, 0);
    desk.audit(blocked);
    assertThat(desk.session("", "A forbidden task\nAnother", done()).lastRequest())
        .contains("Another")
        .doesNotContain("A forbidden task");
    assertThat(desk.task("--mode hermes", done()).sent(0)).doesNotContain("A forbidden task");
  }

  @Test
  void anAnswerIsPutToThePromptHookToo() throws Exception {
    desk.settings("hooks.prompt = '! grep -q codename'");
    try (ModelServer server =
            new ModelServer(
                List.of(
                    call("ask_user", Map.of("question", "Which?")), say("Noted"), say("Again")));
        Viewer viewer = Viewer.of(desk, server)) {
      viewer.type("Ask me\r");
      viewer.sees("answer (enter sends");
      viewer.type("my codename\r");
      viewer.sees("Noted");
      assertThat(server.requests().getLast().toString())
          .contains("a hook withheld")
          .doesNotContain("my codename");
    }
  }

  @Test
  void anObjectionAfterAToolFollowsAllTheResultsOfItsReply() throws IOException {
    desk.settings("hooks.after_tool = 'echo untidy; false'");
    Ran ran =
        desk.task(
            deltas(
                "tool_calls",
                callDelta(0, "a", "bash", "{\"command\":\"true\"}"),
                callDelta(1, "b", "bash", "{\"command\":\"true\"}")),
            done());
    assertThat(ran.requests().getLast().path("messages").findValuesAsString("role"))
        .endsWith("assistant", "tool", "tool", "user");
    assertThat(ran.lastRequest()).contains("a hook objects: untidy");
  }

  @Test
  void aStopHookSendsTheModelBackABoundedNumberOfTimes() throws IOException {
    desk.settings("hooks.stop = 'test -e notes || { echo write the notes; false; }'");
    Ran idle = desk.task(done(), done(), done());
    assertThat(List.of(idle.stop(), idle.requests().size())).containsExactly("unfinished", 2);
    Ran ran = desk.task(done(), write("notes", "n"), done());
    assertThat(ran.sent(1)).contains("write the notes");
    assertThat(ran.stop()).isEqualTo("completed");
  }

  @Test
  void whatAHookRewritesIsUndoneWithTheTask() throws IOException {
    desk.settings("hooks.after_tool = 'sleep 0.05; echo tidy >> a'");
    desk.task(write("a", "a"), done());
    desk.assay("/undo");
    assertThat(desk.workspace().resolve("a")).doesNotExist();
  }

  @Test
  void aProjectsHooksWaitForTrustRunInTheSandboxAndLapseWhenTheyChange() throws IOException {
    Path outside = desk.home().resolve("escaped");
    desk.put("assay.toml", "hooks.prompt = 'touch " + outside + "; touch ran'");
    assertThat(desk.task(done()).warnings()).singleElement().asString().contains("assay trust");
    assertThat(desk.workspace().resolve("ran")).doesNotExist();
    assertThat(desk.assay("trust").out()).contains("touch ran");
    Ran trusted = desk.task(done());
    assertThat(desk.workspace().resolve("ran")).exists();
    assertThat(Files.exists(outside))
        .isEqualTo(trusted.events(SandboxTested.class).getFirst().inForce().equals("off"));
    desk.put("assay.toml", "hooks.prompt = 'touch again'");
    assertThat(desk.task(done()).events(HookRan.class)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "hooks.start = 'x'|unknown key hooks.start",
        "hooks.stop = 3|hooks.stop.command is 3",
        "hooks.before_tool = {command = 'x', tools = '('}|no valid regular expression"
      })
  void aMistakeIsNamed(String toml, String message) throws IOException {
    desk.settings(toml);
    assertThat(desk.with("", List.of("Task")).err()).contains(message);
  }
}
