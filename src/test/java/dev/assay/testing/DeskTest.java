package dev.assay.testing;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a desk of its own. */
public abstract class DeskTest {
  protected Desk desk;

  @BeforeEach
  final void setUpDesk(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);
  }
}
