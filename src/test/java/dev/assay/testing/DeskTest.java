package dev.assay.testing;

import dev.assay.exec.Trash;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a desk of its own. */
public abstract class DeskTest {
  protected Desk desk;

  @BeforeEach
  final void setUpDesk(@TempDir Path folder) throws IOException {
    desk = new Desk(folder);
  }

  /** JUnit would warn of each link to an installed package. */
  @AfterEach
  final void unlinkPackages() throws IOException {
    Trash.delete(desk.workspace().resolve("node_modules"));
  }
}
