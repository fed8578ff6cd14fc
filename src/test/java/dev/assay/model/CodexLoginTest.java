package dev.assay.model;

import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.stream;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CodexLoginTest extends DeskTest {
  private static final Turn ANSWER =
      stream(
"""
data: {"type":"response.output_text.delta","delta":"Hi"}

data: {"type":"response.completed","response":{}}

""");

  private static String token(String name, Instant expiry) {
    return name
        + "."
        + Base64.getUrlEncoder()
            .withoutPadding()
            .encodeToString(("{\"exp\":" + expiry.getEpochSecond() + "}").getBytes(UTF_8))
        + ".made-up";
  }

  private static Turn renewal(String access) {
    return stream("{\"access_token\":\"" + access + "\",\"refresh_token\":\"second-refresh\"}");
  }

  private Path signIn(ModelServer server, String access) throws IOException {
    Path home = Files.createDirectories(desk.workspace().resolveSibling("codex"));
    desk.environment()
        .putAll(
            Map.of(
                "CODEX_HOME",
                home.toString(),
                "CODEX_REFRESH_TOKEN_URL_OVERRIDE",
                server.url() + "/token"));
    desk.settings("providers.codex.base_url = '" + server.url() + "'");
    return Files.writeString(
        home.resolve("auth.json"),
        "{\"auth_mode\":\"chatgpt\",\"tokens\":{\"access_token\":\""
            + access
            + "\",\"refresh_token\":\"first-refresh\",\"account_id\":\"acct\"}}");
  }

  @Test
  void manyAtOnceRenewAnExpiredTokenOnceInItsOneFile() throws IOException {
    String fresh = token("fresh", Instant.now().plusSeconds(3600));
    try (ModelServer server =
        new ModelServer(request -> request.has("refresh_token") ? renewal(fresh) : ANSWER)) {
      Path file = signIn(server, token("old", Instant.EPOCH));
      assertThat(desk.assay("/openai-login status").out()).contains("has run out");
      assertThat(server.requests()).isEmpty();
      List<Future<Ran>> runs;
      try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
        runs =
            IntStream.range(0, 4)
                .mapToObj(
                    _ -> threads.submit(() -> desk.assay("--model", "codex:m", "--json", "Hello")))
                .toList();
      }
      assertThat(runs).allMatch(run -> run.resultNow().exit() == 0);
      assertThat(server.requests()).filteredOn(request -> request.has("refresh_token")).hasSize(1);
      assertThat(server.authorizations().subList(1, 5)).containsOnly("Bearer " + fresh);
      assertThat(server.headers("ChatGPT-Account-Id").getLast()).isEqualTo("acct");
      assertThat(file)
          .content()
          .contains("second-refresh", "auth_mode", "last_refresh")
          .doesNotContain("first-refresh");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
      assertThat(desk.shell("grep -rlE 'made-up|-refresh' ../home || true")).isEmpty();
    }
  }

  @Test
  void aRefusedTokenIsRenewedOnceAndARefusedRenewalLeavesTheFile() throws IOException {
    Turn refused = http(401, "bad opaque-token");
    try (ModelServer server =
        new ModelServer(
            List.of(
                refused,
                renewal("next-token"),
                ANSWER,
                refused,
                http(400, "second-refresh was reused")))) {
      Path file = signIn(server, "opaque-token");
      Ran first = desk.assay("--model", "codex:m", "--json", "Hello");
      assertThat(first.stop()).isEqualTo("completed");
      assertThat(first.out()).doesNotContain("opaque-token");
      String before = Files.readString(file);
      assertThat(desk.assay("--model", "codex:m", "--json", "Hello").message())
          .contains("codex login")
          .doesNotContain("second-refresh");
      assertThat(file).hasContent(before);
    }
  }

  @Test
  void theSmokeTestAsksOnceAndWithNoSignInSaysWhatToDo() throws IOException {
    try (ModelServer server = new ModelServer(List.of(ANSWER))) {
      Path file = signIn(server, "opaque-token");
      server.list("{\"models\":[{\"slug\":\"m\",\"visibility\":\"list\"}]}");
      assertThat(desk.assay("/openai-login smoke").out()).contains("codex:m answers");
      Files.delete(file);
      assertThat(desk.assay("/openai-login status").err()).contains("codex login");
    }
  }
}
