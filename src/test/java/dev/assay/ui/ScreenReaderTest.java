package dev.assay.ui;

import static dev.assay.testing.Turn.say;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.assay.command.Commands;
import dev.assay.command.SlashCommand;
import dev.assay.config.Folders;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Toolchain;
import dev.assay.testing.Viewer;
import dev.assay.ui.keys.Action;
import dev.assay.ui.keys.EditAction;
import dev.assay.ui.keys.GlobalAction;
import dev.assay.ui.keys.Keymap;
import dev.assay.ui.keys.PaneAction;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ScreenReaderTest extends DeskTest {
  private static final Map<String, String> SEQUENCES =
      Map.of(
          "enter",
          "\r",
          "tab",
          "\t",
          "escape",
          "\u001b[27u",
          "up",
          "\u001b[A",
          "down",
          "\u001b[B",
          "right",
          "\u001b[C",
          "left",
          "\u001b[D",
          "home",
          "\u001b[H",
          "end",
          "\u001b[F");
  private static final List<Integer> F_KEYS =
      List.of(11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24);

  private static String bytesOf(String key) {
    Matcher function = Pattern.compile("(shift\\+)?f(\\d+)").matcher(key);
    return function.matches()
        ? "\u001b["
            + F_KEYS.get(Integer.parseInt(function.group(2)) - 1)
            + (function.group(1) == null ? "~" : ";2~")
        : key.startsWith("ctrl+")
            ? String.valueOf((char) (key.charAt(5) & 31))
            : SEQUENCES.getOrDefault(
                key,
                key.replace("shift+tab", "\u001b[Z")
                    .replace("pageup", "\u001b[5~")
                    .replace("pagedown", "\u001b[6~"));
  }

  private static void assertOnlyWords(String written) {
    assertThat(written.replaceAll("\u001b\\[K|\u001b\\[\\d+C|\b|\u001b]52;c;[\\w+/=]*\u0007", ""))
        .matches("[ -~\n\u0007]*");
  }

  @Test
  void aWholeTaskIsToldOnceInLabelledLines() throws Exception {
    desk.addBuggyProject();
    try (ModelServer server =
            new ModelServer(
                List.of(
                    Desk.fix(),
                    say(
"""
Fixed \u001b[2J.

| file | state |
|---|---|
| lib.sh | mended |

verdict: refused\
""")));
        Viewer viewer = Viewer.of(desk, server, "--screen-reader", "--bell")) {
      assertThat(viewer.hears("you: ")).startsWith("Screen-reader mode is on.");
      viewer.type("Mend\r");
      assertThat(viewer.hears("answer: "))
          .containsSubsequence(
              "working: ",
              "\napproval: Allow edit_file",
              "\ndiff: lib.sh: 1 line added, 1 removed",
              "removed:   echo",
              "added:   echo",
              "\noption 1: yes, once",
              "\noption 3: no",
              "\u0007");
      viewer.type("1\r");
      assertThat(viewer.hears("you: "))
          .containsSubsequence(
              "answer: yes\n",
              "tool: edit_file lib.sh, 1 line added",
              "model: Fixed",
              "\n  file: lib.sh; state: mended",
              "\n  verdict: refused",
              "\nverdict: verified");
      assertThat(viewer.written()).containsOnlyOnce("working").containsOnlyOnce("tool:");
      assertOnlyWords(viewer.written());
    }
  }

  @Test
  void typingMovesTheRealCursorAndNeverReprintsTheLine() throws Exception {
    try (ModelServer server = new ModelServer(List.of());
        Viewer viewer = Viewer.of(desk, server, "--screen-reader")) {
      viewer.hears("you: ");
      viewer.type("abc\u007f\u001b[D\u001b[C!");
      assertThat(viewer.hears("!")).isEqualTo("abc\b\u001b[K\b\u001b[1C!");
      viewer.type("\u0015/pal\t");
      viewer.hears("option 2: /palettes");
      viewer.type("2\r");
      viewer.hears("Chosen: /palettes");
      viewer.type("\t");
      viewer.hears("menu: 1 choice");
      viewer.escape();
      viewer.hears("Nothing was chosen");
    }
  }

  @Test
  void everyCommandAnswersInWords() throws Exception {
    try (ModelServer server = new ModelServer(List.of());
        Viewer viewer = Viewer.of(desk, server, "--screen-reader")) {
      // The one would end the session, and the other reach for the network.
      for (SlashCommand command :
          Commands.ALL.stream()
              .filter(each -> !each.name().matches("/exit|/ecc-install"))
              .toList()) {
        viewer.type(command.name() + "\r");
        viewer.hears(command.name() + "\n");
        assertThat(
                viewer.hears(command.name().equals("/gates") ? "verdict: " : ": ")
                    + viewer.hears("\n"))
            .as(command.name())
            .isNotBlank()
            .doesNotContain("There is no command", "fault in Assay");
        if (command.name().equals("/stitch-config")) {
          viewer.escape();
          viewer.hears("No key was kept");
        }
      }
      viewer.type("/exit\r");
      viewer.endsWith(0);
      assertOnlyWords(viewer.written());
    }
  }

  /**
   * The keys for typing have a test of their own, and three that leave this mode are tried in tmux.
   */
  @Test
  void everyActionOfAReviewAnswersInWords() throws Exception {
    String bundle = desk.assay("demo", "--json").bundle().toString();
    Keymap keymap = Keymap.named("screen-reader", List.of(), Folders.from(desk.environment()));
    desk.environment().put("PATH", "/nowhere");
    try (Viewer viewer = new Viewer(desk, 100, 30, List.of("review", bundle, "--screen-reader"))) {
      assertThat(viewer.hears("for leave\n"))
          .contains("task: Make the failing", "verdict: verified");
      for (Action action : Action.all()) {
        if (!(action instanceof EditAction)
            && !Set.of(
                    PaneAction.LEAVE,
                    GlobalAction.CANCEL,
                    GlobalAction.SUSPEND,
                    GlobalAction.TOGGLE_READER)
                .contains(action)) {
          viewer.type(
              bytesOf(keymap.keyOf(action))
                  + (action == PaneAction.FILTER ? "\r" : "")
                  + bytesOf("f11"));
          assertThat(
                  viewer
                      .hears("draft: empty\n")
                      .replace(
                          "draft: empty\n",
                          action == GlobalAction.SAY_DRAFT ? viewer.hears("draft: empty\n") : ""))
              .as(action.word())
              .matches("(?s).*\\w+: .+");
        }
      }
      assertOnlyWords(viewer.written());
    }
  }

  @Test
  void speechAndDictationAddToTheText() throws Exception {
    Toolchain.require("ffmpeg");
    BlockingQueue<String> requests = new LinkedBlockingQueue<>();
    HttpServer service =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    service.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(
                exchange.getRequestURI()
                    + " "
                    + exchange.getRequestHeaders().getFirst("xi-api-key")
                    + " "
                    + new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1));
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("{\"text\": \"spoken words\"}".getBytes(UTF_8));
          }
        });
    service.start();
    String url = "http://127.0.0.1:" + service.getAddress().getPort();
    desk.environment().put("ELEVENLABS_API_KEY", "made-up-key");
    try (ModelServer server = new ModelServer(List.of());
        Viewer viewer =
            Viewer.of(
                desk,
                server,
                "--screen-reader",
                "--dictation-url",
                url + "/v1",
                "--microphone",
                "lavfi:sine=d=0.2",
                "--speech",
                "elevenlabs",
                "--speech-url",
                url,
                "--speech-voice",
                "v1")) {
      viewer.type(bytesOf("f5"));
      viewer.hears("Voice is off");
      viewer.type("/voice on\r");
      viewer.hears("voice: on");
      viewer.type(bytesOf("f5"));
      viewer.hears("draft: spoken words");
      assertThat(requests.take())
          .startsWith("/v1/audio/transcriptions null")
          .contains("whisper-1", "WAVEfmt")
          .hasSizeGreaterThan(6400);
      viewer.type(bytesOf("f1"));
      viewer.hears("status: nothing is running");
      assertThat(requests.take())
          .startsWith("/v1/text-to-speech/v1 made-up-key")
          .contains("nothing is running");
      assertThat(server.requests()).isEmpty();
    } finally {
      service.stop(0);
    }
  }

  @Test
  void theSystemsSpeakerSaysWhatWasPrinted() throws Exception {
    // The real speaker, writing to a file since there may be no sound device.
    desk.put(
        "../bin/espeak-ng",
        "#!/bin/sh\necho \"$@\" > ../spoken.args\n"
                .replace("..", desk.home().getParent().toString())
            + Toolchain.require("espeak-ng")
            + " \"$@\" -w "
            + desk.home().resolveSibling("spoken.wav")
            + "\n");
    desk.shell("chmod +x ../bin/espeak-ng");
    desk.environment()
        .merge(
            "PATH",
            desk.home().resolveSibling("bin").toString(),
            (old, first) -> first + ":" + old);
    try (ModelServer server = new ModelServer(List.of());
        Viewer viewer = Viewer.of(desk, server, "--screen-reader", "--voice")) {
      viewer.type(bytesOf("f10") + bytesOf("f11"));
      assertThat(viewer.hears("draft: empty")).contains("125 percent");
      assertThat(
              desk.shell(
                  "for try in $(seq 200); do test -s ../spoken.wav && exec cat ../spoken.args;"
                      + " sleep 0.05; done; exit 1"))
          .isEqualTo("--stdin -s 218");
    }
  }
}
