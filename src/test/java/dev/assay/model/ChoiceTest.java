package dev.assay.model;

import static dev.assay.testing.Turn.bash;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.http;
import static dev.assay.testing.Turn.say;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.config.Resources;
import dev.assay.config.Table;
import dev.assay.ledger.Event.HistoryCompacted;
import dev.assay.ledger.Event.ModelSwitched;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Viewer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The catalogue, the fallback, and what is known of a model. */
class ChoiceTest extends DeskTest {
  private static final String CATALOGUE =
      """
      {"data": [
        {"id": "anthropic/claude-sonnet-5", "context_length": 1000000, "pricing": {"prompt": "0.000002", "completion": "0.00001"}},
        {"id": "openrouter/auto", "pricing": {"prompt": "-1", "completion": "-1"}},
        {"id": "openrouter/owl-alpha", "pricing": {"prompt": "0", "completion": "0"}},
        {"id": "small:free", "context_length": 8000, "pricing": {"prompt": "0", "completion": "0"}}]}
      """;

  private void useOpenRouter(ModelServer server) throws IOException {
    server.list(CATALOGUE);
    desk.environment().put("OPENROUTER_API_KEY", "made-up-key");
    desk.settings("[providers.openrouter]\nbase_url = '" + server.url() + "'\n");
  }

  @Test
  void thePickerHasFreeModelsFirstWithWindowAndPriceAndAsksOnlyOnce() throws Exception {
    try (ModelServer server = new ModelServer(List.of(say("picked")))) {
      useOpenRouter(server);
      assertThat(desk.assay("/model openrouter").out())
          .containsSubsequence(
              "small:free (8k window, free)",
              "sonnet-5 (1000k window, $2 in, $10 out)",
              "auto (window unknown, price unknown)",
              "owl-alpha",
              "known to hang");
      try (Viewer viewer = new Viewer(desk, 110, 40, List.of())) {
        viewer.sees("openrouter:anthropic/claude-sonnet-5");
        viewer.type("/model free\r");
        viewer.sees("Which model of openrouter?");
        viewer.type("1\r");
        viewer.sees("using     openrouter:small:free");
        viewer.type("Hello\r");
        viewer.sees("picked");
      }
      assertThat(server.requests().getFirst().path("model").asString()).isEqualTo("small:free");
      assertThat(server.listings()).isOne();
    }
  }

  @Test
  void theFreeRouterReplacesTheProviderAndItsAddressForGood() throws IOException {
    try (ModelServer server = new ModelServer(List.of(done()))) {
      useOpenRouter(server);
      desk.settings(
          "# mine\nprovider = 'local'\nbase_url = 'http://127.0.0.1:1'\n"
              + Files.readString(desk.home().resolve("assay.toml")));
      desk.useInput(
          new ByteArrayInputStream("/model openrouter:a\n/openrouter-free".getBytes(UTF_8)));
      assertThat(desk.assay().out()).contains("base_url = http://127.0.0.1:1, which was");
      assertThat(desk.assay("Task").exit()).isZero();
      assertThat(server.requests().getFirst().path("model").asString())
          .isEqualTo("openrouter/free");
      assertThat(desk.home().resolve("assay.toml"))
          .content()
          .contains("# mine", server.url())
          .doesNotContain("127.0.0.1:1'");
    }
  }

  @Test
  void aSilentModelGivesWayOnceToTheFallbackAtItsOwnAddress() throws IOException {
    try (ModelServer other = new ModelServer(List.of(bash("true"), http(400, "also bad")));
        ModelServer main = new ModelServer(List.of(done().after(ModelServer::fallSilent)))) {
      useOpenRouter(other);
      Ran ran =
          desk.task(
              main,
              "--base-url "
                  + main.url()
                  + " --first-token-timeout-sec 1 --fallback-model openrouter:b");
      assertThat(ran.events(ModelSwitched.class))
          .singleElement()
          .extracting(ModelSwitched::from, ModelSwitched::to)
          .containsExactly("local:scripted", "openrouter:b");
      assertThat(List.of(main.authorizations(), other.requests().size(), ran.stop()))
          .containsExactly(List.of("null"), 2, "error");
      assertThat(desk.assay("replay", ran.bundle().toString()).out())
          .contains("openrouter:b takes over", "was silent");
    }
  }

  @Test
  void aModelThatIsKnownToHangIsPassedOverUnlessThePersonSaysOtherwise() throws IOException {
    try (ModelServer server = new ModelServer(_ -> done())) {
      useOpenRouter(server);
      String flags = "--model openrouter:openrouter/owl-alpha --fallback-model b";
      desk.task(server, flags);
      desk.settings(
          Files.readString(desk.home().resolve("assay.toml"))
              + "[models.'openrouter:openrouter/owl-alpha']\nhangs = false");
      desk.task(server, flags);
      assertThat(server.requests())
          .map(request -> request.path("model").asString())
          .containsExactly("b", "openrouter/owl-alpha");
    }
  }

  @ParameterizedTest
  @CsvSource({"other, 1", "scripted, 0"})
  void anUnknownModelGetsACautiousWindowUntilItsServerNamesOne(String listed, int compactions)
      throws IOException {
    try (ModelServer server =
        new ModelServer(List.of(bash("seq 9000"), bash("seq 9001"), done()))) {
      server.answerAsidesWith(say("none"));
      server.list("{\"data\":[{\"id\":\"" + listed + "\",\"max_model_len\":200000}]}");
      assertThat(desk.task(server, "").events(HistoryCompacted.class)).hasSize(compactions);
    }
  }

  @Test
  void everyBuiltInEntryIsWellFormed() {
    Table models = Resources.toml(Knowledge.class, "models.toml");
    List<Vendor> vendors = Vendor.all(List.of());
    assertThat(vendors).map(Vendor::name).containsAll(models.keys());
    assertThat(vendors)
        .allMatch(vendor ->
            vendor.protocol().path("m").length() > 1
                && (vendor.url().startsWith("https://") || vendor.keyVariables().isEmpty()));
    assertThat(
            models.keys().stream()
                .flatMap(vendor ->
                    models.table(vendor).keys().stream()
                        .map(id -> Facts.from(models.table(vendor).table(id)))))
        .allMatch(facts ->
            facts.doesHang()
                || (facts.price().cached() <= facts.price().input()
                    && facts.price().input() <= facts.price().output()));
  }

  @Test
  void anAddressAndAKeyStayWithTheProviderThatTheyWereNamedWith() throws IOException {
    try (ModelServer router = new ModelServer(_ -> done());
        ModelServer proxy = new ModelServer(_ -> done())) {
      useOpenRouter(router);
      desk.environment().put("MINE", "my-made-up-key");
      String providers = Files.readString(desk.home().resolve("assay.toml"));
      desk.settings(
          "model = 'deepseek:x'\napi_key_env = 'MINE'\nbase_url = '"
              + proxy.url()
              + "'\n"
              + providers);
      desk.assay("--model", "openrouter:a", "Task");
      desk.settings(providers);
      desk.useInput(
          new ByteArrayInputStream(
              "/model openrouter:a\nOne\n/model deepseek:x\nTwo\n/model openrouter:a\nThree"
                  .getBytes(UTF_8)));
      desk.assay("--model", "deepseek:x", "--api-key-env", "MINE", "--base-url", proxy.url());
      desk.assay("--continue", "Four");
      assertThat(router.authorizations()).hasSize(4).containsOnly("Bearer made-up-key");
      assertThat(proxy.authorizations()).containsExactly("Bearer my-made-up-key");
    }
  }

  @Test
  void aListThatIsTooLargeIsRefusedByItsSize() throws IOException {
    try (ModelServer server = new ModelServer(List.of())) {
      useOpenRouter(server);
      server.list(CATALOGUE + " ".repeat(16 << 20));
      Ran ran = desk.assay("/model openrouter");
      assertThat(ran.out() + ran.err()).contains("The list of models at", "larger than 16 MiB");
    }
  }
}
