package dev.assay.cli;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import dev.assay.exec.Shell;
import dev.assay.ledger.Event.WaiverGranted;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Provenance;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Tmux;
import dev.assay.testing.Toolchain;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The packaged program, started as people start it. */
class ProgramIT extends DeskTest {
  private static final String ASSAY = Shell.quote(System.getProperty("assay.program", ""));

  private static String command(ModelServer server, String flags) {
    return "was=$(stty -g); "
        + ASSAY
        + " "
        + String.join(" ", server.flags())
        + " "
        + flags
        + " Mend; code=$?; [ $was = $(stty -g) ] && echo restored=$code";
  }

  private String headless(String script) throws IOException {
    Programs.Printed printed =
        Programs.run(
            new Programs(desk.environment())
                .builder(List.of("bash", "-c", script))
                .directory(desk.workspace().toFile()),
            new byte[0],
            Duration.ofMinutes(1));
    return printed.text() + printed.errors();
  }

  @Test
  void aWatchedRunIsApprovedVerifiedAndReviewed() throws IOException {
    desk.addBuggyProject();
    try (ModelServer server =
            new ModelServer(List.of(Desk.fix(), say("\u4fee\u6b63 \ud83c\udf89 done")));
        Tmux terminal = new Tmux(desk, 120, 40)) {
      terminal.enter(command(server, "--bundle ../bundle"));
      assertThat(terminal.sees("+   echo $(($1 * 2))")).contains("Allow edit_file lib.sh?");
      terminal.press("y");
      assertThat(terminal.sees("to check")).contains("\u4fee\u6b63 \ud83c\udf89 done", "verified");
      terminal.tmux("resize-window", "-x", "60", "-y", "30");
      terminal.press("Tab");
      terminal.sees("\n\u2500[plan]");
      terminal.press("q");
      terminal.sees("restored=0");
      terminal.enter("clear; " + ASSAY + " review ../bundle");
      terminal.sees("[actions]");
      assertThat(server.requests()).hasSize(2);
    }
  }

  @ParameterizedTest
  @CsvSource({"default, '', [32m", "light, '', [38;5;", "light, truecolor, [38;2;"})
  void thePackagedRuntimeDrawsEveryDepthOfColour(String theme, String depth, String sequence)
      throws IOException {
    try (Tmux terminal = new Tmux(desk, 120, 40)) {
      terminal.enter(
          "NO_COLOR= TERM=xterm-256color COLORTERM="
              + depth
              + " "
              + ASSAY
              + " demo --theme "
              + theme);
      terminal.sees("to check");
      assertThat(terminal.tmux("capture-pane", "-p", "-e")).contains(sequence);
    }
  }

  @Test
  void leavingTheViewLetsTheRunFinishAsLinesWhichCanAskToo() throws IOException {
    Semaphore left = new Semaphore(0);
    try (ModelServer server =
            new ModelServer(
                List.of(bash("touch made").after(left::acquireUninterruptibly), done()));
        Tmux terminal = new Tmux(desk, 120, 50)) {
      terminal.enter(command(server, ""));
      terminal.sees("[actions]");
      terminal.press("q");
      terminal.sees("restored=$code");
      left.release();
      terminal.sees("y to allow");
      terminal.enter("y");
      terminal.sees("restored=3");
      assertThat(desk.workspace().resolve("made")).exists();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"C-c", "TERM", "HUP"})
  void controlCOrASignalEndsTheCommandAndRestoresTheTerminal(String ending) throws IOException {
    try (ModelServer server = new ModelServer(List.of(bash("echo $((6 * 7)) begun; sleep 600")));
        Tmux terminal = new Tmux(desk, 120, 40)) {
      terminal.enter(command(server, "--perm yolo"));
      terminal.sees("42 begun");
      if (ending.equals("C-c")) {
        terminal.press(ending);
      } else {
        desk.shell("pkill -" + ending + " -P " + terminal.tmux("display", "-p", "#{pane_pid}"));
      }
      assertThat(desk.survivors()).isEmpty();
      assertThat(terminal.sees("restored=130")).contains("cancelled", "bundle:");
      assertThat(terminal.tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}"))
          .isEqualTo("0 1 1\n");
    }
  }

  @Test
  void itRunsThroughALinkInTheCLocaleWithNamesThatAreNotAscii() throws IOException {
    assertThat(
            headless(
                "ln -s "
                    + ASSAY
                    + " link; LC_ALL=C ./link demo --bundle \u00e9 > /dev/null && LC_ALL=C ./link"
                    + " verify \u00e9"))
        .contains("intact: yes");
  }

  @Test
  void aLocalServerIsFoundAndWithNoneThePersonIsToldWhatToDo() throws IOException {
    Toolchain.requireWorking("unshare -rn ip link set lo up && python3 -V");
    desk.put("served/v1/models", "{\"data\": [{\"id\": \"found-model\"}]}");
    String printed =
        headless(
            "unshare -rn bash -c "
                + Shell.quote(
                    """
                    ip link set lo up
                    %1$s Task; echo "exit $?"
                    python3 -m http.server 1234 --bind 127.0.0.1 --directory served > /dev/null 2>&1 &
                    until (: < /dev/tcp/127.0.0.1/1234) 2> /dev/null; do sleep 0.05; done
                    %1$s --json --context-window-tokens 1 Task
                    kill $!
                    """
                        .formatted(ASSAY)));
    assertThat(printed).contains("OPENAI_API_KEY", "assay demo", "exit 2", "lmstudio:found-model");
  }

  @Test
  void theKeychainKeepsOneKeyForEveryRun() throws IOException {
    Stream.of("dbus-run-session", "gnome-keyring-daemon", "secret-tool")
        .forEach(Toolchain::require);
    desk.environment().put("HOME", Files.createDirectories(desk.home()).toString());
    desk.environment().put("XDG_DATA_HOME", desk.home() + "/data");
    desk.environment()
        .put("XDG_RUNTIME_DIR", Files.createTempDirectory(desk.home(), "").toString());
    headless(
        "dbus-run-session -- bash -c "
            + Shell.quote(
                "printf secret | gnome-keyring-daemon --unlock --components=secrets; for run in a"
                    + " b; do "
                    + ASSAY
                    + " demo --bundle $run; done")
            + " > log 2>&1");
    JsonNode key = Jsons.MAPPER.readTree(desk.text("a/manifest.json")).path("key");
    assertThat(key.path("source").asString()).as(desk.text("log")).isEqualTo("keychain");
    assertThat(Jsons.MAPPER.readTree(desk.text("b/manifest.json")).path("key")).isEqualTo(key);
  }

  @Test
  void thePersonWaivesOnTheScreenAndThatIsARecord() throws IOException {
    desk.addBuggyProject();
    try (ModelServer server =
            new ModelServer(
                List.of(Desk.fix(), edit("test/run.sh", "check 2 4", "check 4 8"), done()));
        Tmux terminal = new Tmux(desk, 120, 40)) {
      terminal.enter(command(server, "--perm auto --attempts 1 --bundle ../bundle"));
      assertThat(terminal.sees("Accept these changes")).contains("test/run.sh");
      terminal.press("y");
      terminal.sees("to check");
      terminal.press("q");
      terminal.sees("restored=0");
      assertThat(desk.assay("replay", "../bundle", "--json").entries())
          .anyMatch(
              entry -> entry.event() instanceof WaiverGranted && entry.by() == Provenance.PERSON);
    }
  }

  @Test
  void aSkippedGateLeavesTheChangeUnproven() throws IOException {
    desk.addBuggyProject();
    try (ModelServer server =
            new ModelServer(
                List.of(
                    edit("lib.sh", "double() {", "echo waiting; sleep 600\ndouble() {"), done()));
        Tmux terminal = new Tmux(desk, 120, 40)) {
      terminal.enter(command(server, "--perm auto"));
      terminal.sees("output    waiting");
      terminal.press("S");
      assertThat(terminal.sees("to check")).contains("unproven", "skipped by the person");
      assertThat(server.requests()).hasSize(2);
    }
  }

  @Test
  void aSessionSurvivesTheEditorSuspendAndAChangeOfModeAndIsSilentWhenIdle() throws IOException {
    try (ModelServer server = new ModelServer(List.of());
        Tmux terminal = new Tmux(desk, 100, 30)) {
      terminal.enter(
          "VISUAL='perl -pi -e s/rough/edited/' " + ASSAY + " " + String.join(" ", server.flags()));
      terminal.sees("[task]");
      terminal.tmux("send-keys", "rough", "C-g");
      terminal.sees("\u203a edited");
      terminal.press("C-z");
      terminal.sees("Stopped");
      assertThat(terminal.tmux("display", "-p", "#{alternate_on} #{cursor_flag}"))
          .isEqualTo("0 1\n");
      terminal.enter("fg");
      terminal.sees("\u203a edited");
      terminal.tmux("pipe-pane", "cat > " + Shell.quote(desk.home() + "/idle"));
      desk.shell("sleep 1.2");
      assertThat(desk.home().resolve("idle")).isEmptyFile();
      terminal.press("S-F4");
      terminal.sees("you: edited");
      terminal.press("S-F4");
      terminal.sees("\u203a edited");
      terminal.tmux("send-keys", "C-u", "C-d");
      terminal.sees("mode is off.\n$");
    }
  }
}
