package dev.assay.routing;

import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.edit;
import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.testing.Desk;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Toolchain;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class CalibrationTest extends DeskTest {
  private static final Table SOLUTIONS = Resources.toml(CalibrationTest.class, "solutions.toml");

  static Stream<Named<GoldenCase>> cases() {
    return GoldenCase.all(Folders.from(Map.of("ASSAY_HOME", "target/none"))).stream()
        .map(each -> Named.of(each.name(), each));
  }

  /**
   * The model "good" makes the reference edits, "bad" one invalid call, and "idle" a change that is
   * beside the point.
   */
  private static Turn answer(JsonNode request) {
    String task = request.at("/messages/1/content").asString();
    int step = request.findValuesAsString("tool_call_id").size();
    List<Turn> turns =
        switch (request.path("model").asString()) {
          case "bad" -> List.of(call("read_file", Map.of()), call("list_dir", Map.of()));
          case "idle" -> List.of(write("notes.md", "a"));
          default ->
              cases()
                  .filter(each -> each.getPayload().task().equals(task))
                  .flatMap(each -> SOLUTIONS.node().path(each.getName()).valueStream())
                  .map(edit ->
                      edit.get(1).asString().isEmpty()
                          ? write(edit.get(0).asString(), edit.get(2).asString())
                          : edit(
                              edit.get(0).asString(),
                              edit.get(1).asString(),
                              edit.get(2).asString()))
                  .toList();
        };
    return step < turns.size() ? turns.get(step) : done();
  }

  private Ran calibrate(ModelServer server, String flags) {
    return desk.assay(("calibrate --local-endpoint " + server.url() + " " + flags).split(" ", -1));
  }

  @Test
  void theGoldenSetSpansLanguagesAndKinds() {
    assertThat(cases()).hasSizeGreaterThanOrEqualTo(20);
    assertThat(cases().map(each -> each.getPayload().kind())).contains(TaskKind.values());
  }

  @ParameterizedTest
  @MethodSource("cases")
  void eachCaseFailsItsCheckAsItStandsAndCanBeSolved(GoldenCase golden) throws IOException {
    golden.requires().forEach(Toolchain::require);
    golden.layOut(desk.workspace());
    assertThat(Toolchain.shell(desk.workspace(), golden.check().replace("/tmp/", "../")).exitCode())
        .isNotZero();
    try (ModelServer server = new ModelServer(CalibrationTest::answer)) {
      assertThat(calibrate(server, "--models good --repeats 1 --cases " + golden.name()).out())
          .as(() -> server.requests().getLast().path("messages").toString())
          .contains("verified:  1 of 1");
    }
  }

  @Test
  void samplingIsPinnedAndRecordedAndTheBestModelIsThenChosenWithItsReason() throws IOException {
    try (ModelServer server = new ModelServer(CalibrationTest::answer)) {
      Ran ran = calibrate(server, "--models bad,good,idle --repeats 2 --cases shell-*");
      assertThat(ran.out())
          .containsSubsequence(
              "4/4:",
              "local:bad",
              "seed 1; ",
              "seed 2",
              "0 of 4, 95% interval 0% to 49%",
              "4 of 8 valid",
              "cost:      unknown")
          .containsSubsequence(
              "local:good",
              "4 of 4, 95% interval 51% to 100%",
              "local:idle",
              "2 more passed the gates and missed the task");
      assertThat(server.requests())
          .map(request -> request.path("temperature") + " " + request.path("seed"))
          .containsOnly("0.2 1", "0.2 2");
      assertThat(desk.assay("routing").out())
          .containsSubsequence(
              "fix:       local:good", "fix:       local:bad", "learned from 12 runs");
      GoldenCase own =
          cases()
              .map(Named::getPayload)
              .filter(each -> each.name().equals("shell-spaces"))
              .findFirst()
              .orElseThrow();
      own.layOut(desk.workspace());
      assertThat(desk.assay("--perm", "yolo", own.task()).out())
          .contains("local:good; chosen for a fix task", "verified in 2 of 2, ahead of");
      assertThat(desk.assay("routing").out()).contains("verified in 3 of 3");
    }
  }

  @Test
  void anEndpointThatFailsIsNotScored() throws IOException {
    try (ModelServer server = new ModelServer(_ -> http(401, "no"))) {
      assertThat(calibrate(server, "--models good --cases shell-*").exit()).isEqualTo(4);
      assertThat(desk.assay("routing").out()).contains("nothing is learned yet");
    }
  }

  @Test
  void thePersonAddsCasesFromAProjectOrAFile() throws IOException {
    desk.addBuggyProject();
    desk.put(".env", "hunter2");
    assertThat(desk.assay("calibrate", "--add-case", "Fix double").exit()).isZero();
    desk.put("bad.toml", "[[cases]]\nname = 'x'\ntask = 'y'\nfiles.'../out' = ''");
    assertThat(desk.assay("calibrate", "--add-case", "bad.toml").err()).contains("no plain path");
    assertThat(desk.shell("cat ../home/cases/*")).doesNotContain("hunter2");
    try (ModelServer server = new ModelServer(List.of(Desk.fix(), done()))) {
      assertThat(calibrate(server, "--repeats 1 --cases own-*").out()).contains("fix 1 of 1");
    }
  }

  @Test
  void aModelThatNeverFinishesIsScoredAsFailing() throws IOException {
    try (ModelServer server = new ModelServer(_ -> done().after(ModelServer::fallSilent))) {
      assertThat(
              calibrate(
                      server, "--models slow --repeats 1 --cases shell-spaces --case-timeout-sec 1")
                  .out())
          .contains("out of time", "0 of 1");
    }
  }
}
