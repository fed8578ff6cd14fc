package dev.assay.model;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Folders;
import dev.assay.ledger.Event.RequestFailed;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import dev.assay.testing.Viewer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeysTest extends DeskTest {

  private Ran withThreeKeys(ModelServer server) {
    desk.environment()
        .putAll(
            Map.of("MINE", "first-made-up", "MINE_2", "second-made-up", "MINE_3", "third-made-up"));
    return desk.task(server, "--api-key-env MINE");
  }

  private static List<String> used(ModelServer server) {
    return server.authorizations().stream()
        .map(header -> header.replaceAll("Bearer |-made-up", ""))
        .toList();
  }

  @Test
  void keysAreTakenInTurnAndOneThatFailsRestsInTheNextProcessToo() throws IOException {
    try (ModelServer server =
        new ModelServer(
            List.of(
                bash("env | grep -c MINE"),
                http(401, "bad second-made-up"),
                bash("true"),
                http(429, ""),
                done(),
                bash("true"),
                done()))) {
      Ran ran = withThreeKeys(server);
      assertThat(ran.outputs().getFirst()).isEqualTo("0\n");
      withThreeKeys(server);
      assertThat(used(server))
          .containsExactly("first", "second", "third", "first", "third", "third", "third");
      String status =
          desk.assay("--provider", "local", "--api-key-env", "MINE", "/keys status").out();
      assertThat(status)
          .containsPattern(
              "(?s)MINE in.*rate limited.*MINE_2 in.*59 min.*key refused.*MINE_3 in the"
                  + " environment: ready");
      assertThat(status + ran.out() + desk.shell("grep -r made-up ../home || true"))
          .doesNotContain("made-up");
    }
  }

  @Test
  void aMissingModelOrAFailingServerIsNoFaultOfTheKey() throws IOException {
    try (ModelServer server =
        new ModelServer(
            List.of(http(503, ""), http(404, ""), http(403, "flagged by moderation")))) {
      assertThat(withThreeKeys(server).stop()).isEqualTo("error");
      assertThat(withThreeKeys(server).message()).contains("moderation");
      assertThat(desk.assay("--provider", "local", "--api-key-env", "MINE", "/keys").out())
          .contains("ready")
          .doesNotContain("rests");
    }
  }

  @Test
  void withEveryKeyOutOfCreditTheRunStopsAndNamesTheCause() throws IOException {
    Turn spent =
        http(429, "{\"error\":{\"code\":\"insufficient_quota\",\"message\":\"No quota\"}}");
    try (ModelServer server = new ModelServer(List.of(spent, spent, spent, done()))) {
      assertThat(withThreeKeys(server).message()).contains("No quota");
      assertThat(used(server)).containsExactly("first", "second", "third");
    }
  }

  @Test
  void retryAfterIsWaitedFor() throws IOException {
    Ran ran = desk.task(http(429, "").withHeader("Retry-After", "0.4"), done());
    assertThat(ran.events(RequestFailed.class).getFirst().retryInMs()).isEqualTo(400);
  }

  @ParameterizedTest
  @CsvSource({
    "RATE_LIMITED, , 60",
    "RATE_LIMITED, 7, 7",
    "KEY_REFUSED, , 3600",
    "OUT_OF_CREDIT, , 3600"
  })
  void aRestLastsExactlyItsTime(ModelException.Kind kind, Integer asked, int seconds) {
    AtomicLong now = new AtomicLong();
    KeyPool pool =
        new KeyPool(
            Vendor.all(List.of()).getFirst(),
            Map.of("OPENAI_API_KEY", "a", "OPENAI_API_KEY_2", "b"),
            Folders.from(desk.environment()),
            () -> Instant.ofEpochSecond(now.get()));
    var _ =
        pool.failed(
            pool.take(),
            new ModelException(kind, "", Optional.ofNullable(asked).map(Duration::ofSeconds)));
    now.set(seconds - 1);
    assertThat(List.of(pool.take().secret(), pool.take().secret())).containsExactly("b", "b");
    assertThat(
            pool.failed(pool.take(), new ModelException(ModelException.Kind.RATE_LIMITED, "429"))
                .retryAfter())
        .contains(Duration.ofSeconds(1));
    now.set(seconds);
    assertThat(pool.take().secret()).isEqualTo("a");
  }

  @Test
  void keysAreAddedAndRemovedWithoutBeingShownOrRemembered() throws Exception {
    try (ModelServer server = new ModelServer(List.of(bash("true"), say("over")));
        Viewer viewer = Viewer.of(desk, server, "--perm", "yolo")) {
      viewer.type("/keys add\r");
      viewer.sees("It is not shown");
      viewer.type("first-made-up");
      assertThat(viewer.sees("*************")).doesNotContain("made-up");
      viewer.type("\r");
      viewer.sees("key 1");
      viewer.type("/keys add local second-made-up\r");
      viewer.sees("key 2");
      viewer.type("Go\r");
      assertThat(viewer.sees("verdict")).doesNotContain("made-up");
      assertThat(used(server)).containsExactly("first", "second");
      assertThat(desk.shell("cd ../home; grep -rl made-up . | xargs stat -c '%a %n'"))
          .isEqualTo("600 ./keys/providers.toml");
    }
    assertThat(desk.assay("/keys remove 1").out())
        .contains("removed:   ASSAY_LOCAL_KEY_2", "ASSAY_LOCAL_KEY_3")
        .doesNotContain("key 2");
    assertThat(desk.assay("/keys clear local").out()).contains("none is set");
  }
}
