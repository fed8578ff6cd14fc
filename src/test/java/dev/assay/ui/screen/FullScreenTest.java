package dev.assay.ui.screen;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.say;
import static dev.assay.testing.Turn.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Turn;
import dev.assay.testing.Viewer;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One task, and a review, on Lanterna's virtual terminal. */
class FullScreenTest extends DeskTest {
  private Viewer reviewOfTheDemo(int width, int height) {
    return new Viewer(
        desk, width, height, List.of("review", desk.assay("demo", "--json").bundle().toString()));
  }

  @ParameterizedTest
  @CsvSource({"120, 40", "70, 60", "300, 80"})
  void aReviewHasItsHeaderFourPanesAndEvidence(int width, int height) throws Exception {
    try (Viewer viewer = reviewOfTheDemo(width, height)) {
      String frame = viewer.sees("to check");
      assertThat(frame.lines().findFirst().orElseThrow())
          .contains("Make the failing leap-year test pass")
          .endsWith("verified");
      assertThat(frame)
          .contains(
              "attempt 2/3",
              " plan ",
              "[actions]",
              " gates ",
              " status ",
              "[x]  Make it pass",
              "1 verified, 0 refused",
              "review.html");
    }
  }

  @Test
  void keysSearchExpandCopyMoveAndHelp() throws Exception {
    try (Viewer viewer = reviewOfTheDemo(110, 40)) {
      viewer.sees("to check");
      viewer.type("/check 2024\r");
      assertThat(viewer.sees("filter: check 2024  "))
          .contains("read_file test/run.sh")
          .doesNotContain("calendar.sh →");
      viewer.type("g");
      viewer.type("\r");
      assertThat(viewer.sees("[detail]")).contains("input path", "tool.called", "as stored");
      viewer.type("qc");
      viewer.hears(
          "\u001b]52;c;"
              + Base64.getEncoder().encodeToString("test/run.sh".getBytes(UTF_8))
              + "\u0007");
      viewer.escape();
      viewer.type("\t");
      viewer.sees("[plan]");
      viewer.type("?");
      viewer.sees("Freeze the view");
      viewer.resize(40, 12);
      viewer.type("qe\t");
      viewer.sees("[gates]");
      viewer.type("q");
      assertThat(viewer.endsWith(0)).contains("verdict:   verified");
    }
  }

  @Test
  void aReviewerStepsBackJumpsToARecordReadsTheDiffAndComparesAttempts() throws Exception {
    try (Viewer viewer = reviewOfTheDemo(130, 44)) {
      viewer.sees("to check");
      viewer.type("ed");
      assertThat(viewer.sees("[diff, file 1 of 1]"))
          .contains("calendar.sh: 1 line added, 1 removed", "% 400");
      viewer.type("qA");
      assertThat(viewer.sees("[attempts]"))
          .containsPattern(
              "(?s)attempt 1.*refused.*attempt 2.*no longer +test/run.sh removes: check 2000"
                  + " 29.*verified");
      viewer.type("q/leap-year bug\r");
      viewer.sees(" 1/1 ");
      viewer.type("J]]]");
      assertThat(viewer.sees("as of record")).doesNotContain("1 verified");
      viewer.escape();
      viewer.type("\t\t\tGkkJ\r");
      assertThat(viewer.sees("[detail]")).contains("sh test/run.sh", "tool.finished");
    }
  }

  @Test
  void approvalsAreOnceAlwaysOrNoWithAReasonAndQuestionsAreTyped() throws Exception {
    String wide = "echo " + "0123456789".repeat(30);
    try (ModelServer server =
            new ModelServer(
                List.of(
                    write("a", "one\n"),
                    write("b", "two\n"),
                    bash(wide),
                    bash("echo x; touch c"),
                    call("ask_user", Map.of("question", "Which colour?")),
                    done()));
        Viewer viewer = Viewer.of(desk, server, "--attempts", "1", "Task")) {
      assertThat(viewer.sees("+ one")).contains("allow all edits in the workspace");
      viewer.type("a");
      assertThat(viewer.sees("Allow bash echo").replaceAll("\\s", ""))
          .contains(wide.replace(" ", "") + "?");
      viewer.type("y");
      assertThat(viewer.sees("touch c?")).doesNotContain("allow all");
      viewer.type("rnot now\r");
      viewer.sees("escape declines");
      viewer.type("quince\r");
      viewer.sees("to check");
      assertThat(server.requests().getLast().toString())
          .contains("the person said no: not now", "quince");
      assertThat(desk.shell("ls")).isEqualTo("a\nb");
    }
  }

  @Test
  void aFrozenViewStaysWhileTheRunGoesOn() throws Exception {
    Semaphore go = new Semaphore(0);
    try (ModelServer server =
            new ModelServer(List.of(say("later").after(go::acquireUninterruptibly)));
        Viewer viewer = Viewer.of(desk, server, "Task")) {
      viewer.sees("the model is working");
      viewer.type("p");
      viewer.sees("frozen");
      go.release();
      viewer.type("\u001bOQ");
      assertThat(viewer.sees("place:")).doesNotContain("later");
      viewer.type("p");
      viewer.sees("later");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\u0003", "\u001b", "\u001b[15;2~"})
  void controlCEscapeOrShiftF5CancelsTheRun(String key) throws Exception {
    try (ModelServer server = new ModelServer(List.of(done().after(ModelServer::fallSilent)));
        Viewer viewer = Viewer.of(desk, server, "Task")) {
      viewer.sees("the model is working");
      viewer.type(key);
      assertThat(viewer.endsWith(130)).contains("stop:      cancelled", "bundle:");
    }
  }

  @Test
  void aLongCallKeepsItsOutcomeInViewAndSaysItOnce() throws Exception {
    String padding = "echo " + "word ".repeat(200) + ">/dev/null; ";
    try (ModelServer server =
            new ModelServer(
                List.of(
                    bash(padding + "cat .env"),
                    Turn.call("bash", Map.of("command", padding + "sleep 60", "timeout_sec", 1)),
                    done()));
        Viewer viewer = Viewer.of(desk, server, "--perm", "yolo")) {
      desk.put(".env", "");
      viewer.type("Go\r");
      assertThat(viewer.sees("stop    completed"))
          .contains("credential")
          .containsOnlyOnce("[ended");
    }
  }

  @Test
  void aTaskThatIsSentWhileTheLastBundleIsSignedRunsNext() throws Exception {
    Path tools = desk.workspace().resolveSibling("tools");
    desk.put(
        "../tools/secret-tool", "#!/bin/sh\nuntil [ -e \"$0.go\" ]; do sleep 0.02; done\nexit 2\n");
    desk.shell("chmod +x ../tools/secret-tool");
    desk.environment().merge("PATH", tools.toString(), (old, first) -> first + ":" + old);
    desk.environment().put("DBUS_SESSION_BUS_ADDRESS", "none");
    try (ModelServer server = new ModelServer(List.of(say("first"), say("second")));
        Viewer viewer = Viewer.of(desk, server)) {
      viewer.type("One\r");
      viewer.sees("stop      completed");
      viewer.type("Two\r");
      viewer.type("\u0001typed on");
      viewer.sees("› typed on");
      desk.put("../tools/secret-tool.go", "");
      viewer.sees("│ second");
    }
  }

  @Test
  void aScrolledViewStaysPutAndAWrappedCommandIsCopiedAsItWas() throws Exception {
    Semaphore go = new Semaphore(0);
    String wrapped = "echo " + "word ".repeat(40) + "end";
    try (ModelServer server =
            new ModelServer(
                List.of(
                    bash(wrapped),
                    say("line\n\n".repeat(60) + "last"),
                    say("later").after(go::acquireUninterruptibly)));
        Viewer viewer = Viewer.of(desk, server, "--perm", "yolo")) {
      viewer.type("One\r");
      viewer.sees("stop      completed");
      viewer.type("Two\r");
      viewer.sees("task      Two");
      viewer.type("\u001b[5~\u001b[5~\u001b[Z");
      List<String> before =
          viewer
              .sees("[actions]")
              .lines()
              .skip(3)
              .limit(30)
              .map(line -> line.substring(0, 60))
              .toList();
      go.release();
      assertThat(
              viewer
                  .sees("stop    completed")
                  .lines()
                  .skip(3)
                  .limit(30)
                  .map(line -> line.substring(0, 60)))
          .containsExactlyElementsOf(before);
      viewer.type("/bash echo\rc");
      viewer.hears(Base64.getEncoder().encodeToString(wrapped.getBytes(UTF_8)));
    }
  }
}
