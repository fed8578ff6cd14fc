package dev.assay.gate;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.CheckpointSaved;
import dev.assay.ledger.Event.WorkTraced;
import dev.assay.ledger.Event.WorkerEnded;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.projection.Activity;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Records the trees that the workspace can be brought back to. Owned by the gate thread. */
final class Waypoints {
  private final Ledger ledger;
  private final Records records;
  private final Snapshots snapshots;
  private final Path root;

  Waypoints(Ledger ledger, Snapshots snapshots, Path root) {
    this.ledger = ledger;
    this.records = ledger.records();
    this.snapshots = snapshots;
    this.root = root;
  }

  /** With no name, it is the harness's own, and is named after its place in the run. */
  void checkpoint(String name, String note) throws IOException {
    ledger.append(
        name.isEmpty() ? Provenance.HARNESS : Provenance.PERSON,
        new CheckpointSaved(
            name.isEmpty() ? "auto-" + (records.every(CheckpointSaved.class).size() + 1) : name,
            snapshots.capture(),
            note));
  }

  /** Records which of the changes up to {@code tree} the run itself made. */
  void trace(String tree) throws IOException {
    String start = records.last(BaseSealed.class).orElseThrow().start();
    if (!records.start().kind().isTheModels()
        || (start.equals(tree) && records.last(CheckpointSaved.class).isEmpty())) {
      return;
    }
    Activity activity = new Activity();
    records.all().forEach(activity::accept);
    List<String> own = new ArrayList<>();
    List<String> others = new ArrayList<>();
    Set<String> workers =
        records.every(WorkerEnded.class).stream()
            .flatMap(worker -> worker.files().stream())
            .collect(toSet());
    boolean couldWrite = activity.couldWrite() || !workers.isEmpty();
    for (String path :
        couldWrite ? snapshots.store().differences(start, tree, "") : List.<String>of()) {
      (!workers.contains(path) && isOthers(root.resolve(path), activity) ? others : own).add(path);
    }
    if (couldWrite) {
      ledger.append(Provenance.HARNESS, new WorkTraced(start, tree, own, others));
    }
  }

  /**
   * A file that has gone has no time, and bringing one back loses nothing. So only a sure sign
   * makes it the person's.
   */
  private static boolean isOthers(Path file, Activity activity) throws IOException {
    Path nearest = file;
    while (!Files.exists(nearest, NOFOLLOW_LINKS)) {
      nearest = requireNonNull(nearest.getParent());
    }
    Instant changed =
        ((FileTime) Files.getAttribute(nearest, "unix:ctime", NOFOLLOW_LINKS)).toInstant();
    return nearest.equals(file) ? activity.isBetweenCalls(changed) : activity.wasDown(changed);
  }
}
