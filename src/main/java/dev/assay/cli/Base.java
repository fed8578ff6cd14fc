package dev.assay.cli;

import dev.assay.exec.Trash;
import dev.assay.gate.GateEngine;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The snapshots that one or more runs are judged against, with the folder that they need. */
final class Base implements GateEngine.Opener {
  private final Project project;
  private final Path temporary;
  private @Nullable Snapshots snapshots;

  Base(Project project, Path temporary) {
    this.project = project;
    this.temporary = temporary;
  }

  Path temporary() {
    return temporary;
  }

  @Override
  public synchronized Snapshots open() throws IOException {
    if (snapshots == null) {
      snapshots = new Snapshots(project.policy(), project.programs(), project.folders(), temporary);
    }
    return snapshots;
  }

  void discard() {
    try {
      Trash.delete(temporary);
    } catch (IOException e) {
      LoggerFactory.getLogger(Base.class).warn("Could not remove {}", temporary, e);
    }
  }
}
