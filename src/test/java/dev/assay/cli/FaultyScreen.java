package dev.assay.cli;

import dev.assay.exec.Programs;
import dev.assay.ui.Device;
import dev.assay.ui.Look;
import dev.assay.ui.Presenter;
import dev.assay.ui.Scene;
import dev.assay.ui.Tty;
import dev.assay.ui.UiState;
import dev.assay.ui.screen.FullScreen;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Assay on the real terminal, with a screen that throws once it has painted a frame. */
final class FaultyScreen implements Presenter {
  static final String FAULT = "planted in the screen";

  private final FullScreen screen;

  private FaultyScreen(Device device, Look look) throws IOException {
    screen = new FullScreen(device, look);
  }

  public static void main(String[] args) {
    Host host =
        new Host(
            System.getenv(),
            Path.of("").toAbsolutePath(),
            System.in,
            System.out,
            System.err,
            () -> Optional.of(() -> new Tty(new Programs(System.getenv()))),
            FaultyScreen::new,
            _ -> {});
    System.exit(new Cli(host).run(List.of(args)));
  }

  @Override
  public void show(UiState state, Scene scene) throws IOException {
    screen.show(state, scene);
    throw new IllegalStateException(FAULT);
  }

  @Override
  public void close() throws IOException {
    screen.close();
  }
}
