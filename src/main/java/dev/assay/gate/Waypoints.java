package dev.assay.gate;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.assay.ledger.Event.BaseSealed;
import dev.assay.ledger.Event.CheckpointSaved;
import dev.assay.ledger.Event.ToolFinished;
import dev.assay.ledger.Event.WorkTraced;
import dev.assay.ledger.Ledger;
import dev.assay.ledger.Provenance;
import dev.assay.ledger.Records;
import dev.assay.projection.Activity;
import dev.assay.workspace.Snapshots;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Records the trees that the workspace can be brought back to. Owned by the gate thread. */
final class Waypoints {
  private final Ledger ledger;
  private final Records records;
  private final Snapshots snapshots;
  private final Path root;

  Waypoints(Ledger ledger, Snapshots snapshots, Path root) {
    this.ledger = ledger;
    this.records = new Records(ledger.chain());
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
    Set<String> edited = new HashSet<>();
    records
        .all()
        .forEach(
            entry -> {
              activity.accept(entry);
              if (entry.event() instanceof ToolFinished done && done.diff() != null) {
                done.files().forEach(file -> edited.add(file.path()));
              }
            });
    Set<String> others = new TreeSet<>();
    List<String> changed = snapshots.store().differences(start, tree, "");
    for (String path : changed) {
      Path file = root.resolve(path);
      if (!activity.couldWrite()
          || (Files.exists(file, NOFOLLOW_LINKS)
              && activity.isSomeoneElses(
                  ((FileTime) Files.getAttribute(file, "unix:ctime", NOFOLLOW_LINKS))
                      .toInstant()))) {
        others.add(path);
      }
    }
    ledger.append(
        Provenance.HARNESS,
        new WorkTraced(
            start,
            tree,
            changed.stream().filter(path -> !others.contains(path)).toList(),
            List.copyOf(others),
            others.stream().filter(edited::contains).toList()));
  }
}
