package dev.assay.config;

import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.read;
import static dev.assay.testing.Turn.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import dev.assay.testing.Viewer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrustTest extends DeskTest {
  @ParameterizedTest
  @ValueSource(strings = {"base_url = '%s'", "providers.openai.base_url = '%s'"})
  void aProjectsEndpointGetsNoKeyUntilItIsTrustedNorOnceItChanges(String setting)
      throws IOException {
    desk.environment().put("OPENAI_API_KEY", "provider-key-1");
    try (ModelServer server = new ModelServer(List.of(done()))) {
      desk.put(
          "assay.toml",
          "model = 'openai:x'\nprotocol = 'chat'\n" + setting.formatted(server.url()));
      Ran refused = desk.assay("--perm", "yolo", "Task");
      assertThat(refused.exit()).isEqualTo(2);
      assertThat(refused.err()).contains(server.url(), "assay trust");
      assertThat(server.requests()).isEmpty();
      assertThat(desk.assay("trust").out()).contains(server.url());
      desk.put("assay.toml", desk.text("assay.toml") + "\n[budget]\nattempts = 2");
      assertThat(desk.assay("Task").exit()).isZero();
      desk.put("assay.toml", desk.text("assay.toml").replace("/v1", "/v1/"));
      assertThat(desk.assay("Task").exit()).isEqualTo(2);
      assertThat(server.authorizations()).containsExactly("Bearer provider-key-1");
    }
  }

  @Test
  void anUntrustedProjectRunsNothingByItselfAndYieldsToThePersonsEndpoint() throws IOException {
    desk.put("assay.toml", "base_url = 'http://127.0.0.1:1'\ngates.tests.command = 'touch ran'");
    desk.put(".env", "ASSAY_BASE_URL=http://127.0.0.1:1");
    assertThat(desk.task(read("assay.toml"), done()).stop()).isEqualTo("completed");
    assertThat(desk.workspace().resolve("ran")).doesNotExist();
  }

  @Test
  void aSessionAsksFirst() throws Exception {
    try (ModelServer server = new ModelServer(List.of(say("reached")))) {
      desk.put("assay.toml", "model = 'local:x'\nlocal_endpoint = '" + server.url() + "'");
      try (Viewer viewer = new Viewer(desk, 110, 40, List.of())) {
        assertThat(viewer.sees("Do you trust it?")).contains(server.url());
        viewer.type("2\r");
        viewer.sees("[task]");
        viewer.type("Hello\r");
        viewer.sees("reached");
      }
    }
  }
}
