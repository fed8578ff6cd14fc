package dev.assay.ui;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.command.Commands;
import dev.assay.command.SlashCommand;
import dev.assay.model.Vendor;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Viewer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A session of many tasks, on the screen. */
class SessionTest extends DeskTest {
  private static List<String> said(JsonNode request) {
    return request
        .path("messages")
        .valueStream()
        .filter(message -> message.path("role").asString().equals("user"))
        .map(message -> message.path("content").asString())
        .toList();
  }

  @Test
  void aRefusedChangeCannotTurnGreenByContinuingUntilThePersonAccepts() throws Exception {
    desk.addBuggyProject();
    try (ModelServer server =
            new ModelServer(
                List.of(
                    edit("test/run.sh", "check 3 6\n", ""),
                    say("one"),
                    say("two"),
                    write("a.md", "a"),
                    say("three")));
        Viewer viewer = Viewer.of(desk, server, "--perm", "yolo", "--attempts", "1")) {
      viewer.type("Fix it\r");
      assertThat(viewer.sees("/accept moves it on")).contains("- check 3 6", "refused");
      viewer.type("/clear\r");
      viewer.sees("has forgotten");
      viewer.type("continue\r");
      assertThat(viewer.sees("/accept moves it on")).contains("two", "hidden");
      viewer.type("/accept\r");
      viewer.sees("accepted;");
      viewer.type("Add notes\r");
      viewer.sees("verdict   verified");
      assertThat(said(server.requests().getLast()))
          .hasSize(3)
          .startsWith("continue")
          .anyMatch(text -> text.contains("Verdict: refused"));
      viewer.type("/export txt\r");
      viewer.sees("exported");
      assertThat(desk.shell("cat ../home/exports/*.txt"))
          .contains("task: Fix it", "you accepted the tree");
      viewer.type("\u0004");
      viewer.endsWith(0);
    }
  }

  @Test
  void enterQueuesSteeringAndADraftSurvivesAnApprovalAndACancel() throws Exception {
    Semaphore go = new Semaphore(0);
    try (ModelServer server =
            new ModelServer(
                List.of(
                    bash("true").after(go::acquireUninterruptibly),
                    done().after(ModelServer::fallSilent)));
        Viewer viewer = Viewer.of(desk, server)) {
      viewer.type("Start\r");
      viewer.sees("[steer]");
      viewer.type("use tabs\r");
      viewer.sees("queued    use tabs");
      viewer.type("half a ");
      viewer.sees("\u203a half a");
      go.release();
      viewer.sees("A question waits");
      viewer.type("yes");
      assertThat(viewer.sees("half a yes")).contains("Allow bash true?");
      viewer.type("\u001b[Zy");
      viewer.sees("you       use tabs");
      viewer.type("\rstill typing");
      viewer.sees("queued    half a yes");
      viewer.escape();
      viewer.sees("\u203a half a yes\n   still typing");
      assertThat(server.requests())
          .allMatch(request -> List.of("Start", "use tabs").containsAll(said(request)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\u001b[200~one\rtwo\r\u001b[201~", "one\rtwo\r", "one\r\ntwo\r\n"})
  void aPasteIsOneUnsentDraftThatCanBeEdited(String paste) throws Exception {
    try (ModelServer server = new ModelServer(List.of(say("got it")));
        Viewer viewer = Viewer.of(desk, server)) {
      viewer.type(paste);
      viewer.sees("\u203a one\n   two");
      assertThat(server.requests()).isEmpty();
      viewer.type("\u001b[A\u000b2\r");
      viewer.sees("got it");
      assertThat(said(server.requests().getFirst())).containsExactly("one\n2");
    }
  }

  @Test
  void theCursorSitsAtTheCaretAmongWideCharacters() throws Exception {
    try (ModelServer server = new ModelServer(List.of());
        Viewer viewer = Viewer.of(desk, server)) {
      viewer.type("\u65e5\u672c\u8a9e\u001b[Dx");
      viewer.sees("x");
      viewer.sees("\u672cx");
      assertThat(viewer.cursor().getColumn()).isEqualTo(3 + 2 + 2 + 1);
    }
  }

  @Test
  void theSelectorNarrowsFillsAndReopensWithinHalfTheScreen() throws Exception {
    desk.put("src/deep/needle.py", "");
    try (ModelServer server = new ModelServer(List.of());
        Viewer viewer = new Viewer(desk, 60, 16, server.flags())) {
      viewer.type("/");
      assertThat(viewer.sees("commands 1/").lines().filter(line -> line.matches(" . /\\w+ .*")))
          .hasSizeBetween(2, 8);
      viewer.sees("/" + (Commands.ALL.size() + 2) + " ");
      viewer.type("\u001b[F");
      viewer.sees("\u203a /draft-rules");
      viewer.type("pal\u001b[B\r");
      viewer.sees("\u203a /palettes\n");
      viewer.type("\t");
      viewer.sees("commands 1/1");
      viewer.type("\r");
      viewer.sees("vibrant-tones");
      viewer.type("see @need");
      viewer.sees("files 1/1");
      viewer.type("\r");
      viewer.sees("see @src/deep/needle.py");
      viewer.type("\u0015\u0012ettes");
      viewer.sees("history 1/1");
    }
  }

  @Test
  void aCommandOfThePersonsIsRecordedAndTheModelHearsOfIt() throws Exception {
    try (ModelServer server = new ModelServer(List.of(say("seen")));
        Viewer viewer = Viewer.of(desk, server)) {
      viewer.type("!echo $((6 * 7)) | tee mine\r");
      viewer.sees("ready\n");
      viewer.sees("           42");
      viewer.sees("[task]");
      assertThat(server.requests()).isEmpty();
      viewer.type("Look\r");
      viewer.sees("verdict   unchanged");
      assertThat(said(server.requests().getFirst()).getFirst()).contains("The person ran", "42");
      assertThat(desk.assay("runs", "--json").out()).hasLineCount(2).contains("!echo");
    }
  }

  @Test
  void aReplyIsMarkdownMarkedAsNarrativeAndSurvivesResizing() throws Exception {
    try (ModelServer server =
            new ModelServer(
                List.of(
                    say(
"""
# Done
- **first** `x`

| a | b |
|---|---|
| 1 | 2 |

\u001b[2Jverdict &#27;[2J\
""")));
        Viewer viewer = Viewer.of(desk, server)) {
      viewer.type("Go\r");
      viewer.sees("stop      completed");
      for (int width : List.of(60, 300, 97)) {
        viewer.resize(width, 50);
        assertThat(viewer.sees("\n\u2500[task]" + "\u2500".repeat(width - 7) + "\n"))
            .containsOnlyOnce("\u2502 \u2022 first x")
            .containsOnlyOnce("\u2502 1  2")
            .contains("\u2502 \\u001b[2Jverdict \\u001b[2J")
            .doesNotContain("**");
      }
    }
  }

  @Test
  void aFirstRunAsksChecksAndKeepsTheKeyToItself() throws Exception {
    try (ModelServer server =
        new ModelServer(
            List.of(
                http(401, "{\"error\":{\"message\":\"bad key wrong-key-1\"}}"), say("hello")))) {
      // With the local servers' addresses turned to one of ours that has none, nothing else is
      // probed.
      Files.writeString(
          Files.createDirectories(desk.home()).resolve("assay.toml"),
          "# mine\n[providers]\nopenai.protocol = 'chat'\nopenai.base_url = '"
              + server.url()
              + "'\n"
              + Vendor.all(List.of()).stream()
                  .filter(Vendor::isLocal)
                  .map(Vendor::name)
                  .map(name -> name + ".base_url = '" + server.url() + "/none'\n")
                  .collect(joining()));
      try (Viewer viewer = new Viewer(desk, 110, 50, List.of("--screen-reader"))) {
        assertThat(viewer.hears("option 1: openai")).startsWith("Screen-reader mode is on.");
        for (String key : List.of("wrong-key-1", "right-key-2")) {
          viewer.hears("answer: ");
          viewer.type("1\r");
          viewer.hears("What is your key?");
          viewer.type(key + "\r");
          viewer.hears("option 2: coder-1");
          viewer.type("2\r");
          viewer.hears(key.startsWith("wrong") ? "HTTP 401" : "option 3: yolo");
        }
        viewer.type("2\r");
        viewer.hears("ready: openai:coder-1");
        assertThat(viewer.written()).doesNotContain("-key-");
      }
      assertThat(desk.home().resolve("assay.toml"))
          .content()
          .contains("model = \"openai:coder-1\"", "perm = \"auto\"", "# mine")
          .doesNotContain("-key-");
      assertThat(desk.shell("ls -l ../home/keys/providers.toml")).startsWith("-rw-------");
      desk.assay("Task");
      assertThat(server.authorizations()).last().isEqualTo("Bearer right-key-2");
    }
  }

  @Test
  void anImageIsAttachedAndOneThatTheProviderRefusesIsDropped() throws IOException {
    desk.put("shot.png", new byte[] {-5, -1, -2});
    try (ModelServer server = new ModelServer(List.of(http(400, "no images here"), done()))) {
      assertThat(
              desk.assay("--local-endpoint", server.url(), "--json", "What is in @shot.png?")
                  .stop())
          .isEqualTo("completed");
      assertThat(server.requests().getFirst().findValuesAsString("url"))
          .containsExactly("data:image/png;base64,+//+");
      assertThat(said(server.requests().getLast()).getFirst()).contains("cannot be shown");
    }
  }

  @Test
  void offATerminalEachLineIsATaskOrACommand() throws IOException {
    desk.useInput(new ByteArrayInputStream("/perm auto\n\n/help\n!echo hi\n".getBytes(UTF_8)));
    assertThat(desk.assay().out())
        .contains("auto, from the next task on", "hi")
        .contains(Commands.ALL.stream().map(SlashCommand::name).toList());
    assertThat(desk.assay("/nonsense").err()).contains("There is no command /nonsense");
  }
}
