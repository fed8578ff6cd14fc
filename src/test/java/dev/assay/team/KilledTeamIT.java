package dev.assay.team;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Event.WorkerStarted;
import dev.assay.ledger.Jsons;
import dev.assay.ledger.Stop;
import dev.assay.testing.Cast;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills the packaged program outright while it has workers. */
class KilledTeamIT extends TeamDesk {
  private final CompletableFuture<Process> program = new CompletableFuture<>();
  private final AtomicBoolean hasKilled = new AtomicBoolean();

  private void killOnce() {
    if (!hasKilled.getAndSet(true)) {
      program.join().destroyForcibly().onExit().join();
    }
  }

  /** Returns the run's name. */
  private String killed(ModelServer server, String... words) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of("target/assay/bin/assay").toAbsolutePath().toString(),
                "--perm",
                "yolo",
                "--attempts",
                "1"));
    command.addAll(server.flags());
    command.addAll(List.of(words));
    program.complete(
        new Programs(desk.environment())
            .builder(command)
            .directory(desk.workspace().toFile())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start());
    assertThat(program.join().onExit().join().exitValue()).isEqualTo(137);
    return Jsons.parse(desk.assay("runs", "--json").out()).orElseThrow().path("run").asString();
  }

  private Ran resumed(ModelServer server, String run) {
    Ran ran = desk.with(server, "", List.of("resume", run));
    assertThat(ran.exit()).as(ran.out() + ran.err()).isZero();
    assertThat(ran.events(WorkerEnded.class)).hasSameSizeAs(ran.events(WorkerStarted.class));
    return ran;
  }

  private static long openings(ModelServer server, String task) {
    return server.requests().stream()
        .filter(
            request -> request.path("messages").size() == 2 && Cast.opening(request).equals(task))
        .count();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aKillInMidMergeLosesNothingThatLandedOrWasFinished(boolean collects) throws IOException {
    Runnable meeting = Cast.meeting(2);
    desk.put("../tasks.txt", "Note one\nNote two");
    try (ModelServer server =
        new ModelServer(
            new Cast()
                .on("conflicts with", bash("echo both > notes.md"), done().after(this::killOnce))
                .on("Note one", bash("echo one > notes.md").after(meeting))
                .on("Note two", bash("echo two > notes.md").after(meeting)))) {
      String run = killed(server, "parallel", "--tasks", "../tasks.txt");
      String landed = desk.shell("git rev-parse assay/" + run);
      if (collects) {
        desk.assay("gc");
        assertThat(desk.shell("find ../home -name tree; ls ../tmp")).isEmpty();
      }
      Ran ran = resumed(server, run);
      assertThat(
              desk.shell("git rev-parse assay/" + run + "~; git show assay/" + run + ":notes.md"))
          .isEqualTo(landed + "\nboth");
      assertThat(List.of(openings(server, "Note one"), openings(server, "Note two")))
          .containsExactly(1L, 1L);
      assertThat(ran.events(WorkerStarted.class)).hasSize(collects ? 6 : 5);
      assertThat(desk.shell("find ../home -name tree; ls ../tmp; git status --porcelain"))
          .isEmpty();
    }
  }

  @Test
  void aCommitThatWasRecordedAndNotYetOnTheBranchIsPutThere() throws IOException {
    desk.put("../tasks.txt", "Add triple\nWait");
    try (ModelServer server =
        new ModelServer(
            new Cast()
                .on("Add triple", adding("triple", 3))
                .on(
                    "Wait",
                    done()
                        .after(() -> {
                          desk.meanwhile(
                                  "until git log --all --format=%s | grep -q triple; do sleep"
                                      + " 0.05; done")
                              .run();
                          killOnce();
                        })))) {
      String run = killed(server, "parallel", "--tasks", "../tasks.txt");
      desk.shell("git branch -f assay/" + run + " HEAD");
      assertThat(subjects(resumed(server, run))).containsExactly("Add triple");
      assertThat(openings(server, "Add triple")).isEqualTo(1);
    }
  }

  @Test
  void aSubagentThatWasCutOffIsEndedSoThatItsCallsAreInTheBundle() throws IOException {
    try (ModelServer server =
        new ModelServer(
            new Cast()
                .on("Delegate", call("spawn_subagent", Map.of("task", "Add triple")))
                .on("Add triple", adding("triple", 3), done().after(this::killOnce)))) {
      Ran ran = resumed(server, killed(server, "Delegate"));
      WorkerEnded child = ran.events(WorkerEnded.class).getFirst();
      assertThat(child.stop()).isEqualTo(Stop.UNFINISHED);
      assertThat(ran.bundle().resolve("workers/" + child.run() + "/change.patch"))
          .content()
          .contains("+triple()");
    }
  }
}
