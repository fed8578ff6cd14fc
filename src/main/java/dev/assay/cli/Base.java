package dev.assay.cli;

import dev.assay.config.Settings;
import dev.assay.exec.Sandbox;
import dev.assay.exec.Site;
import dev.assay.exec.Trash;
import dev.assay.gate.run.GateRunner;
import dev.assay.workspace.Checkout;
import dev.assay.workspace.Inventory;
import dev.assay.workspace.Snapshots;
import dev.assay.workspace.Store;
import dev.assay.workspace.Surveying;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The snapshots that one or more runs are judged against, with the folder that they need. */
final class Base {
  private final Project project;
  private final Path temporary;
  private final Optional<Path> saved;
  private @Nullable Snapshots snapshots;

  /** {@code saved} has the rules of a base that an earlier process captured. */
  Base(Project project, Path temporary, Optional<Path> saved) {
    this.project = project;
    this.temporary = temporary;
    this.saved = saved;
  }

  Path temporary() {
    return temporary;
  }

  synchronized Snapshots open() throws IOException {
    if (snapshots == null) {
      snapshots =
          new Snapshots(project.policy(), project.programs(), project.folders(), temporary, saved);
    }
    return snapshots;
  }

  /** The sandbox of one run. Nothing is started yet. */
  Sandbox sandbox(Settings settings) throws IOException {
    Map<String, String> environment = new HashMap<>(project.programs().environment());
    environment.keySet().removeAll(project.models().keyVariables());
    List<String> readable = new ArrayList<>(settings.rules("readable"));
    if (!project.root().equals(project.origin())) {
      // A work tree's repository borrows these.
      readable.add(project.origin().resolve(".git/objects").toString());
    }
    // The first sandbox of a new base goes up beside it, before any command, so one walk serves
    // both.
    AtomicBoolean isBesideTheBase = new AtomicBoolean(isUnopened());
    return new Sandbox(
        settings.containment(),
        new Site(
            environment,
            project.folders(),
            project.root(),
            temporary,
            new Site.Reach(readable, settings.rules("writable")),
            fileNames -> {
              Inventory inventory = open().inventory();
              return Surveying.of(
                  project.policy(),
                  inventory,
                  isBesideTheBase.getAndSet(false) ? inventory.atBase() : inventory.list(),
                  fileNames);
            }),
        List.of(
            temporary.resolve(Snapshots.CHECKOUTS),
            temporary.resolve(GateRunner.REPORTS),
            Store.folderFor(project.folders(), project.origin()).resolve(Checkout.CACHES)));
  }

  private synchronized boolean isUnopened() {
    return snapshots == null;
  }

  void discard() {
    try {
      Trash.delete(temporary);
    } catch (IOException e) {
      LoggerFactory.getLogger(Base.class).warn("Could not remove {}", temporary, e);
    }
  }
}
