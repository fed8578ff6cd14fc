package dev.assay.cli;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import dev.assay.ledger.Jsons;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import dev.assay.testing.Turn;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Real processes, killed without warning or left without room. */
class KillIT extends DeskTest {
  private static final String ASSAY = System.getProperty("assay.program", "");
  private static final int KILLS = 50;
  private static final int FILES = 6;
  private static final int LINES = 30_000;

  /**
   * Goes by how many results it has been sent, so that any number of runs and resumes can share it.
   */
  private static Turn next(JsonNode request) {
    int step = request.findValuesAsString("tool_call_id").size();
    String sent = request.toString();
    if (step < FILES) {
      return edit("data" + step + ".txt", "old", "new");
    } else if (step == FILES) {
      return bash("echo once >> ran.txt; seq 5000");
    }
    return sent.contains("Changed lib.sh") || sent.contains("is not in the file")
        ? done()
        : Desk.fix();
  }

  private static void furnish(Desk place) throws IOException {
    place.addBuggyProject();
    for (int file = 0; file < FILES; file++) {
      place.put("data" + file + ".txt", "old\n" + "line\n".repeat(LINES));
    }
    place.shell("ln data0.txt ../linked");
  }

  private Process start(Desk place, ModelServer server, String... before) throws IOException {
    place.environment().put("ASSAY_HOME", desk.home().toString());
    return new Programs(place.environment())
        .builder(
            Stream.of(
                    List.of(before),
                    List.of(ASSAY, "--perm", "yolo", "--json", "Mend it"),
                    server.flags())
                .flatMap(List::stream)
                .toList())
        .directory(place.workspace().toFile())
        .redirectErrorStream(true)
        .start();
  }

  /** Kills it a random moment after a random record, and returns the run's name. */
  private static String kill(Process process, int records, Duration pause)
      throws IOException, InterruptedException {
    BufferedReader printed = process.inputReader(UTF_8);
    String run = Jsons.parse(printed.readLine()).orElseThrow().at("/data/run").asString();
    assertThat(printed.lines().limit(records)).isNotNull().allMatch(line -> line.startsWith("{"));
    Thread.sleep(pause);
    process.destroyForcibly().waitFor();
    return run;
  }

  @Test
  void runsKilledAtRandomMomentsResumeToBundlesThatVerify(@TempDir Path folder) throws Exception {
    Random random = new Random(50);
    int cutOff = 0;
    try (ModelServer server = new ModelServer(KillIT::next)) {
      for (int kill = 0; kill < KILLS; kill++) {
        Desk place = new Desk(Files.createDirectory(folder.resolve("place" + kill)));
        furnish(place);
        String run =
            kill(
                start(place, server),
                random.nextInt(44),
                Duration.ofNanos(random.nextLong(15_000_000)));
        cutOff += Files.exists(desk.home().resolve("runs/" + run + "/SHA256SUMS.sig")) ? 0 : 1;
        assertThat(place.assay("review", run).exit()).isZero();
        Ran ran = place.assay("resume", run, "--json");
        ran.assertVerdict("verified");
        assertThat(place.assay("verify", run).exit()).isZero();
        assertThat(
                place.shell(
                    "ls -A | grep -c assay-draft; cat ran.txt 2> /dev/null | uniq -d; cat data* |"
                        + " wc -l"))
            .isEqualTo("0\n" + FILES * (LINES + 1));
        assertThat(place.assay("gc").exit()).isZero();
        assertThat(place.shell("ls ../tmp")).doesNotContain("assay-");
      }
    }
    assertThat(cutOff).isGreaterThan(KILLS * 4 / 5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"off", "standard"})
  void commandsDoNotOutliveAKill(String sandbox) throws Exception {
    desk.environment().put("ASSAY_SANDBOX", sandbox);
    try (ModelServer server =
        new ModelServer(List.of(bash("sleep 600 & touch begun; sleep 600")))) {
      Process process = start(desk, server);
      desk.shell("until [ -e begun ]; do sleep 0.02; done");
      process.destroyForcibly().waitFor();
      assertThat(desk.survivors()).isEmpty();
    }
  }

  @Test
  void manyProcessesShareOneStateFolder() throws Exception {
    try (ModelServer server = new ModelServer(_ -> done())) {
      desk.addBuggyProject();
      List<Process> all = new ArrayList<>();
      for (int each = 0; each < 8; each++) {
        all.add(start(desk, server));
      }
      assertThat(desk.assay("gc").exit()).isZero();
      for (Process process : all) {
        assertThat(process.waitFor())
            .as(new String(process.getInputStream().readAllBytes(), UTF_8))
            .isZero();
      }
      assertThat(desk.assay("runs", "--json").out().lines())
          .hasSize(8)
          .map(line ->
              desk.assay("verify", "--json", Jsons.parse(line).orElseThrow().path("run").asString())
                  .result()
                  .path("signer")
                  .asString())
          .containsOnly(signer());
    }
  }

  private String signer() throws IOException {
    return desk.assay("verify", "--json", desk.task(done()).bundle().toString())
        .result()
        .path("signer")
        .asString();
  }

  @Test
  void aFullDiskStopsTheRunCleanlyAndItResumesOnceThereIsRoom() throws Exception {
    Toolchain.requireWorking("unshare -rm mount -t tmpfs none /mnt");
    desk.addBuggyProject();
    Files.createDirectories(desk.home());
    try (ModelServer server =
        new ModelServer(
            List.of(
                Desk.fix(),
                bash("cat /dev/zero > \"$ASSAY_HOME/filler\"; seq 9000"),
                bash("touch unrecorded"),
                done()))) {
      String script =
          """
          mount -t tmpfs -o size=4m none "$ASSAY_HOME"
          "$@" --sandbox off | tail -1; echo "exit ${PIPESTATUS[0]}"; ls
          rm "$ASSAY_HOME/filler"; run=$(ls "$ASSAY_HOME/runs")
          "$1" resume "$run" > /dev/null; "$1" verify "$run"
          """;
      Process process = start(desk, server, "unshare", "-rm", "bash", "-c", script, "bash");
      assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
          .containsSubsequence(
              "\"stop\":\"error\"",
              "No space left",
              "assay resume",
              "\"verdict\":\"unproven\"",
              "exit 4",
              "intact: yes",
              "verified")
          .doesNotContain("unrecorded", "Exception");
    }
  }

  @Test
  void whatACommandDidBeforeTheKillIsUndoneAndWhatThePersonDidAfterIsNot() throws Exception {
    desk.put("gone", "mine");
    try (ModelServer server = new ModelServer(List.of(bash("touch made; sleep 600")))) {
      Process process = start(desk, server);
      desk.shell("until [ -e made ]; do sleep 0.02; done");
      process.destroyForcibly().waitFor();
      desk.shell("sleep 0.4; rm gone; touch own; sleep 0.05");
      assertThat(desk.assay("/undo").exit()).isZero();
      assertThat(desk.shell("ls")).isEqualTo("own");
    }
  }
}
