package dev.assay.cli;

import static dev.assay.testing.Turn.call;
import static dev.assay.testing.Turn.done;
import static dev.assay.testing.Turn.stream;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Programs;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Turn;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The packaged runtime has few of the JDK's modules, and these features each bring a library of
 * their own.
 */
class ExtrasIT extends DeskTest {
  @Test
  void memorySkillsPagesAndHttpServersWorkOnThePackagedRuntime() throws IOException {
    desk.assay("/memory add The task is old");
    desk.put(".agents/skills/tea/SKILL.md", "---\ndescription: Brews tea\n---\nBoil");
    Turn page = stream("<h1>Heading</h1>").withHeader("Content-Type", "text/html");
    try (ModelServer site = new ModelServer(List.of());
        ModelServer model =
            new ModelServer(
                List.of(call("web_fetch", Map.of("url", site.url() + "/models")), done()))) {
      site.list(page);
      desk.settings(
          "mcp.closed.url = 'http://127.0.0.1:1'\n"
              + "web = { fetch = 'always', private_hosts = '127.0.0.1' }");
      List<String> command =
          Stream.concat(
                  Stream.of(
                      Path.of("target/assay/bin/assay").toAbsolutePath().toString(),
                      "--perm",
                      "yolo",
                      "Do the task"),
                  model.flags().stream())
              .toList();
      Programs.Printed printed =
          Programs.run(
              new Programs(desk.environment())
                  .builder(command)
                  .directory(desk.workspace().toFile()),
              new byte[0],
              Duration.ofMinutes(2));
      assertThat(printed.text()).contains("nothing answers at its url");
      assertThat(model.requests().getLast().toString())
          .contains("The task is old", "tea: Brews tea", "# Heading");
    }
  }
}
