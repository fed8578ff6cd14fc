package dev.assay.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Ran;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class DoctorTest extends DeskTest {
  private Ran doctor(ModelServer server) {
    return desk.assay("doctor", "--model", "local:coder-1", "--local-endpoint", server.url());
  }

  @Test
  void aSoundSetUpPassesAndSpendsNothing() throws IOException {
    desk.addBuggyProject();
    try (ModelServer server = new ModelServer(List.of())) {
      Ran ran = doctor(server);
      assertThat(ran.out())
          .contains(
              "install:",
              "git:",
              "keychain:",
              "settings:",
              "keys:",
              "lists the model",
              "by bubblewrap",
              "gate tests has sh");
      assertThat(List.of(ran.exit(), server.requests())).containsExactly(0, List.of());
      assertThat(desk.with(server, "", List.of("/doctor")).out()).contains("by bubblewrap");
    }
  }

  @Test
  void eachFailureComesWithItsFix() throws IOException {
    desk.put("assay.toml", "gates.tests.command = 'no-such-runner --all'");
    desk.put("bin/bwrap", "#!/bin/sh\necho denied >&2; exit 1");
    desk.shell("chmod +x bin/*");
    desk.environment()
        .merge("PATH", desk.workspace() + "/bin", (path, first) -> first + ":" + path);
    ModelServer gone = new ModelServer(List.of());
    gone.close();
    Ran ran = doctor(gone);
    assertThat(ran.exit()).isEqualTo(2);
    assertThat(ran.out())
        .contains(
            "that the server is running",
            "denied. Install bubblewrap",
            "needs no-such-runner. Install it");
    assertThat(desk.assay("doctor", "--model", "deepseek:x").out())
        .contains("set DEEPSEEK_API_KEY");
    desk.settings("modle = 'x'");
    assertThat(desk.assay("doctor").out())
        .contains("failed:    settings:", "unknown key modle", "ok:        git");
  }
}
