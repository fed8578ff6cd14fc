package dev.assay.routing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.exec.Programs;
import dev.assay.projection.Row;
import dev.assay.testing.DeskTest;
import dev.assay.verify.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutingTest extends DeskTest {
  private static Showing showing(String model, TaskKind kind, boolean verified, long nanodollars) {
    return new Showing(
        1,
        "run",
        model,
        null,
        kind,
        new Showing.Sitting("case", 1, "", true),
        verified ? Verdict.VERIFIED : Verdict.REFUSED,
        1,
        1000,
        nanodollars,
        1,
        1,
        List.of(),
        List.of());
  }

  @ParameterizedTest
  @CsvSource({
    "Fix the failing test, FIX",
    "Add a test for the bug, TEST",
    "Add a flag to fix output, FEATURE",
    "Rename calc, REFACTOR",
    "The README is wrong, DOCS",
    "Hello, FEATURE"
  })
  void aTaskIsOfTheKindThatItLeadsWith(String task, TaskKind kind) {
    assertThat(TaskKind.of(task)).isEqualTo(kind);
  }

  @Test
  void eachKindGoesToItsBestAndAmongEqualsToTheCheapest() throws IOException {
    RewardLog log = new RewardLog(Folders.from(desk.environment()));
    for (int run = 0; run < 6; run++) {
      for (TaskKind kind : List.of(TaskKind.FIX, TaskKind.DOCS)) {
        log.add(showing("dear", kind, true, 900_000_000));
        log.add(showing("cheap", kind, kind == TaskKind.DOCS, 0));
        log.add(showing("middling", kind, true, 300_000_000));
      }
    }
    desk.shell("printf '{\"v\":1,\"model\":' >> ../home/routing/rewards.jsonl");
    log.add(showing("dear", TaskKind.TEST, true, 0));
    Router router = new Router(log);
    assertThat(router.arms(TaskKind.FIX))
        .map(Router.Arm::model)
        .containsExactly("middling", "dear", "cheap");
    assertThat(router.learned().getLast().text()).contains("37 runs", "damaged or too new: 1 line");
  }

  @Test
  void aModelWithOneUnluckyRunIsTriedAgainAndThenPreferred() throws IOException {
    RewardLog log = new RewardLog(Folders.from(desk.environment()));
    Random luck = new Random(3);
    log.add(showing("better", TaskKind.FIX, false, 0));
    log.add(showing("better", TaskKind.FIX, true, 0));
    log.add(showing("worse", TaskKind.FIX, true, 0));
    List<String> taken = new ArrayList<>();
    for (int task = 0; task < 80; task++) {
      taken.add(new Router(log).arms(TaskKind.FIX).getFirst().model());
      log.add(
          showing(
              taken.getLast(),
              TaskKind.FIX,
              luck.nextDouble() < (taken.getLast().equals("better") ? 0.9 : 0.55),
              0));
    }
    assertThat(Collections.frequency(taken.subList(50, 80), "better")).isGreaterThan(24);
  }

  @Test
  void theMachineIsReadFromItsFilesAndItsCard() throws IOException {
    desk.put("proc/meminfo", "MemTotal:       65536000 kB\n");
    desk.put("proc/cpuinfo", "model name\t: Some CPU\n");
    desk.put("sys/fs/cgroup/memory.max", "16000000000\n");
    desk.put("bin/nvidia-smi", "#!/bin/sh\necho '24564, Some Card'\n");
    desk.shell("chmod +x bin/*");
    assertThat(
            Shortlist.recommend(
                    Hardware.read(
                        new Programs(Map.of("PATH", desk.workspace() + "/bin")), desk.workspace()))
                .stream()
                .map(Row::text)
                .collect(joining("\n")))
        .containsSubsequence(
            "16 GB",
            "Some CPU",
            "Some Card, 26 GB",
            "qwen3.8:27b",
            "on the graphics processor",
            "ollama pull qwen3.8:27b");
  }

  @ParameterizedTest
  @CsvSource({
    "4, false, no model on the list fits",
    "8, false, ollama pull qwen3.5:4b",
    "32, false, ollama pull qwen3-coder:30b",
    "16, true, rapid-mlx serve qwen3.5-9b"
  })
  void onlyWhatFitsIsRecommended(int memory, boolean isUnified, String advice) {
    assertThat(Shortlist.recommend(new Hardware(memory, 8, "", "", 0, isUnified)).getLast().text())
        .contains(advice);
  }
}
