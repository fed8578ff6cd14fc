package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.exec.Shell;
import dev.assay.testing.DeskTest;
import dev.assay.testing.ModelServer;
import dev.assay.testing.Tmux;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A fault of Assay's own leaves the terminal as it was found. */
class FaultTest extends DeskTest {
  @Test
  void anUncaughtExceptionRestoresTheTerminalAndIsOneMessage() throws IOException {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    desk.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    try (ModelServer server = new ModelServer(List.of());
        Tmux terminal = new Tmux(desk, 120, 40)) {
      terminal.enter(
          "was=$(stty -g); %s %s %s; code=$?; [ $was = $(stty -g) ] && echo restored=$code"
              .formatted(
                  Shell.quote(java.toString()),
                  FaultyScreen.class.getName(),
                  String.join(" ", server.flags())));
      assertThat(terminal.sees("restored=4"))
          .contains(FaultyScreen.FAULT)
          .doesNotContain("at dev.assay");
      assertThat(terminal.tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}"))
          .isEqualTo("0 1 1\n");
    }
  }
}
